import { rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { CLI, ENVIRONMENT, ripgrepPass } from './timing.js'

/** A tool, as the calls that get an answer out of it. Each is a list of arguments for `program`. */
export interface Contender {
  program: string
  env: Record<string, string>
  /** Below the checkout. */
  indexFolder?: string
  /** What has to run before a question: without an index, and after files have changed. */
  build: string[][]
  refresh: string[][]
  ask: (query: string) => string[]
}

export const RIPGREP: Contender = { program: rgPath, env: ENVIRONMENT, build: [], refresh: [], ask: ripgrepPass }

export const OURS: Contender = {
  program: process.execPath,
  env: ENVIRONMENT,
  indexFolder: '.git/repo-context',
  build: [],
  refresh: [],
  ask: (query) => [CLI, 'context', query],
}

/** Started by its own launcher: the one that npm links would add the start of a second Node. */
export function codegraphIn(prefix: string, home: string): Contender {
  const switchedOff = ['UPDATE_CHECK', 'DOWNLOAD', 'DAEMON', 'WATCH', 'INSTALL_REFRESH']
  return {
    program: resolve(prefix, `node_modules/@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`),
    env: {
      ...ENVIRONMENT,
      ...Object.fromEntries(switchedOff.map((name) => [`CODEGRAPH_NO_${name}`, '1'])),
      CODEGRAPH_TELEMETRY: '0',
      DO_NOT_TRACK: '1',
      HOME: home,
    },
    indexFolder: '.codegraph',
    build: [['init', '--yes']],
    refresh: [['sync', '--quiet']],
    ask: (query) => ['explore', query],
  }
}

export function forgetIndex({ indexFolder }: Contender, checkout: string): void {
  if (indexFolder) rmSync(join(checkout, indexFolder), { recursive: true, force: true })
}
