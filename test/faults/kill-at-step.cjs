// Preloaded into the binary. A kill after some delay would nearly always miss the writes, and could not be repeated.
const fs = require('node:fs')

let steps = 0

function step(before) {
  if (++steps !== Number(process.env.KILL_AT_STEP)) return
  before?.()
  process.kill(process.pid, 'SIGKILL')
}

for (const name of ['writeFileSync', 'copyFileSync', 'renameSync', 'linkSync']) {
  const real = fs[name]
  fs[name] = (file, second, ...rest) => {
    if (!String(file).startsWith(process.cwd())) return real(file, second, ...rest)
    step(name === 'writeFileSync' ? () => real(file, second.slice(0, second.length >> 1), ...rest) : undefined)
    return real(file, second, ...rest)
  }
}

process.on('exit', () => fs.writeSync(2, `\nsteps: ${steps}\n`))
