import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { CLI, mediansOf, run } from './timing.js'

const USAGE = 'usage: npm run speed:change -- [--rounds N] REPOSITORY PYTHON_FILE...'
const MOST_TIMES = 12

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '11' } },
})
const [repository, ...files] = positionals
if (!repository || files.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

// Files are edited, so the work is done in a clone.
const clone = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))
const node = (...args: string[]): number => run(clone, process.execPath, args).milliseconds

/** Both commands as multiples of `node -e 0`. `before` is not timed. */
function ratiosOf(args: readonly string[], before = (): void => undefined): [impact: number, tests: number] {
  const timed =
    (...command: string[]) =>
    (): number => {
      before()
      return node(CLI, ...command, ...args)
    }
  const median = mediansOf(
    { node: () => node('-e', '0'), impact: timed('impact'), tests: timed('test', 'affected') },
    Number(options.rounds),
  )
  const ratioOf = (side: 'impact' | 'tests'): number => Number((median(side) / median('node')).toFixed(1))
  return [ratioOf('impact'), ratioOf('tests')]
}

try {
  run('.', 'git', ['clone', '--quiet', '--shared', repository, clone])
  const rows = files.map((file) => {
    let edits = 0
    const named = ratiosOf([file])
    appendFileSync(join(clone, file), '\n\ndef added():\n    pass\n')
    const edited = ratiosOf(['--changed'])
    const justEdited = ratiosOf(['--changed'], () => appendFileSync(join(clone, file), `# edit ${++edits}\n`))
    const relinked = ratiosOf(['--changed'], () => appendFileSync(join(clone, file), `import added${++edits}\n`))
    run(clone, 'git', ['checkout', '--quiet', '--', file])
    return {
      file,
      'warm, by path': named,
      'warm, --changed': edited,
      'just after an edit': justEdited,
      'after a new import': relinked,
    }
  })
  console.table(rows)
  console.log(
    `\`impact\` and \`test affected\`, as multiples of \`node -e 0\`. The target for a warm call is at most ${MOST_TIMES}.`,
  )
  const warm = rows.flatMap((row) => [...row['warm, by path'], ...row['warm, --changed']])
  process.exitCode = warm.every((ratio) => ratio <= MOST_TIMES) ? 0 : 1
} finally {
  rmSync(clone, { recursive: true, force: true })
}
