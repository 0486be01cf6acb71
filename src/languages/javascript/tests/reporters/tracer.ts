import childProcess from 'node:child_process'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { Session, type Profiler } from 'node:inspector'
import { syncBuiltinESMExports } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ONLY_TEST, SYSTEM_TOOL, TRACES_VARIABLE, type ProcessTrace, type TraceLine } from '../../../shared/trace.js'
import { placeNamed } from './places.js'

type Methods = Record<string, (this: unknown, ...args: unknown[]) => unknown>

/** Taken now, since a test may replace them. */
const { appendFileSync: append } = fs
const now = process.hrtime.bigint.bind(process.hrtime)

/** Notes which functions run and which files are opened, by V8's own counters. */
export class Tracer {
  private readonly folder = process.env[TRACES_VARIABLE]!
  private readonly session = new Session()
  private opened = new Set<string>()
  private hasStarted = false

  /** One serves all the test files of a thread. */
  static ofThread(): Tracer {
    return ((process as unknown as Record<symbol, Tracer | undefined>)[Symbol.for(TRACES_VARIABLE)] ??= new Tracer())
  }

  private constructor() {
    this.session.connect()
    this.session.post('Profiler.enable')
    this.session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: false })
    const open = (file: unknown): void => {
      if (typeof file === 'string') this.opened.add(resolve(file))
      else if (String(file).startsWith('file:')) this.opened.add(fileURLToPath(String(file)))
    }
    const start = (program: unknown): void => void (this.hasStarted ||= !SYSTEM_TOOL.test(String(program)))
    const readers = ['open', 'readFile', 'copyFile', 'stat']
    listenTo(fs, [...readers, ...readers.map((name) => `${name}Sync`), 'createReadStream'], open)
    listenTo(fs.promises, readers, open)
    listenTo(childProcess, ['spawnSync', 'execSync', 'execFileSync'], start)
    listenTo(childProcess.ChildProcess.prototype, ['spawn'], (options) => start((options as { file: string }).file))
    process.on('worker', start)
    syncBuiltinESMExports()
  }

  /** Gives the function to call at the end of the test file. */
  begin(test: string): () => void {
    const [file, began] = [join(this.folder, randomUUID()), now()]
    const write = (line: TraceLine): void => append(file, `${JSON.stringify(line)}\n`)
    write({ began: test })
    return () => {
      const calls = this.takeCalls()
      const loaded = new Set(calls.map(([, path]) => path))
      // A runner opens each file that it loads.
      const opens = [...this.opened]
        .filter((path) => !loaded.has(path))
        .map((path): ProcessTrace['uses'][number] => ['opens', path, '', ONLY_TEST])
      write({
        tests: [[test, Number(now() - began) / 1e6]],
        uses: [
          ...calls,
          ...opens,
          ...(this.hasStarted ? [['starts', '', '', ONLY_TEST] as ProcessTrace['uses'][number]] : []),
        ],
      })
      this.opened = new Set()
      this.hasStarted = false
    }
  }

  private takeCalls(): ProcessTrace['uses'] {
    let scripts: Profiler.ScriptCoverage[] = []
    // A session with its own thread answers at once.
    this.session.post('Profiler.takePreciseCoverage', (error, taken) => {
      if (error) throw error
      scripts = taken.result
    })
    return scripts.flatMap(({ url, functions }): ProcessTrace['uses'] => {
      const path = url.startsWith('file:') ? fileURLToPath(url) : url.split('?')[0]!
      if (!isAbsolute(path) || /[\\/]node_modules[\\/]/.test(path)) return []
      const named = functions.filter(({ functionName }) => functionName !== '')
      return [
        [/[?&]raw\b/.test(url) ? 'opens' : 'loads', path, '', ONLY_TEST],
        ...named.map(({ functionName, ranges }): ProcessTrace['uses'][number] => [
          'calls',
          path,
          placeNamed(functionName),
          ranges[0]!.count > 0 ? ONLY_TEST : '0',
        ]),
      ]
    })
  }
}

function listenTo(owner: object, names: readonly string[], listener: (first: unknown) => void): void {
  const methods = owner as Methods
  for (const name of names)
    methods[name] = new Proxy(methods[name]!, {
      apply(method, self, args: unknown[]) {
        listener(args[0])
        return Reflect.apply(method, self, args)
      },
    })
}
