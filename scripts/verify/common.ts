import { spawnSync } from 'node:child_process'
import { roleOf } from '../../src/code/files/roles.js'
import type { TestsData } from '../../src/features/impact/data.js'
import { CLI } from '../speed/timing.js'

/** The output of a program, whatever its exit code: failing tests are an answer here. */
export function outputOf(cwd: string, file: string, args: readonly string[], input?: string): string {
  const { stdout, error } = spawnSync(file, args, {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: 900_000,
  })
  if (error) throw error
  return stdout
}

export function sourceFilesOf(repository: string, ending: RegExp): string[] {
  return outputOf(repository, 'git', ['ls-files', '-z'])
    .split('\0')
    .filter((path) => ending.test(path) && roleOf(path) === 'source')
}

/** In an order that is always the same and whose every start is spread over all of them. */
export function scattered<Item>(items: readonly Item[]): Item[] {
  const placeOf = (at: number): number => (at * 0.618033988749895) % 1
  return [...items.keys()].sort((a, b) => placeOf(a) - placeOf(b)).map((at) => items[at]!)
}

export function selectionOf(repository: string, change: readonly string[]): TestsData {
  const output = outputOf(repository, process.execPath, [
    CLI,
    'test',
    'affected',
    ...change,
    '--format',
    'paths',
    '--json',
  ])
  const { data, error } = JSON.parse(output) as { data: TestsData; error?: { message: string } }
  if (error) throw new Error(error.message)
  return data
}

/** What `test affected --run` does for a change. It is red where a command failed or a test was not run. */
export function runOf(repository: string, change: readonly string[]): { data: TestsData; isRed: boolean } {
  const args = [CLI, 'test', 'affected', ...change, '--run', '--format', 'paths', '--json']
  const { data, error } = JSON.parse(outputOf(repository, process.execPath, args)) as {
    data: TestsData
    error?: object
  }
  return { data, isRed: error !== undefined || data.exitCodes!.some((code) => code !== 0) }
}

/** The first group of each match. */
export function allOf(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, found]) => found!)
}

export function stop(usage: string): never {
  console.error(usage)
  process.exit(2)
}
