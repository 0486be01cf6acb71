import type { Log } from './log.js'

/** The parts of Mocha's API that are used here. */
interface MochaCase {
  file?: string
  parent?: MochaCase
}

interface Mocha {
  files: string[]
  suite: { hasOnly?(): boolean; eachTest(visit: (test: MochaCase) => void): void }
  options: { grep?: unknown; fgrep?: unknown }
  run: (this: Mocha, ...args: unknown[]) => { on(event: string, listener: (test: MochaCase) => void): void }
}

/** Mocha takes one reporter, which is the project's, so we listen to its runner. */
export function watchMocha(exported: unknown, log: Log, begin: () => void): void {
  type Class = { prototype: Mocha }
  const { prototype } = (exported as { default?: Class }).default ?? (exported as Class)
  const { run } = prototype
  const fileOf = (test: MochaCase | undefined): string | undefined => test && (test.file ?? fileOf(test.parent))
  prototype.run = function (...args) {
    begin()
    const declaring = new Set<string | undefined>()
    this.suite.eachTest((test) => declaring.add(fileOf(test)))
    const isFiltered = (this.options.grep ?? this.options.fgrep) !== undefined && this.suite.hasOnly?.() !== true
    const runner = run.apply(this, args)
    // A case that ends the process hides those after it, so nothing has passed before the end.
    const ended: Parameters<Log>[] = []
    runner.on('pass', (test) => ended.push(['passed', fileOf(test)]))
    runner.on('fail', (test) => log('failed', fileOf(test)))
    runner.on('pending', (test) => ended.push(['skipped', fileOf(test)]))
    // A file may do its checks as it is loaded. One whose cases a stray `.only` hid is not reported.
    runner.on('end', () => {
      for (const entry of ended) log(...entry)
      for (const file of this.files) if (isFiltered || !declaring.has(file)) log('skipped', file)
    })
    return runner
  }
}
