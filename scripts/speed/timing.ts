import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'

export const CLI = resolve(import.meta.dirname, '../../bin/repo-context.js')

// Extra certificates add the same delay to every Node start, which would flatter the ratios.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined }

export function run(
  cwd: string,
  file: string,
  args: string[],
  input?: string,
): { milliseconds: number; stderr: string } {
  const start = performance.now()
  const { status, stderr } = spawnSync(file, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 })
  if (status !== 0) throw new Error(`${file} ${args.join(' ')} failed: ${stderr}`)
  return { milliseconds: performance.now() - start, stderr }
}

/** The sides take turns, so that a slow moment of the machine falls on all of them. The first round only warms up. */
export function mediansOf<Side extends string>(
  sides: Record<Side, () => number>,
  count: number,
): (side: Side) => number {
  const rounds = Array.from({ length: count + 1 }, () =>
    Object.fromEntries(Object.entries<() => number>(sides).map(([side, time]) => [side, time()])),
  ).slice(1)
  return (side) => rounds.map((round) => round[side]!).sort((a, b) => a - b)[rounds.length >> 1]!
}
