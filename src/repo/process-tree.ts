import { spawnSync } from 'node:child_process'

/** Signals a process and all that it started. A process group of their own would cut them off from the terminal. */
export function signalTree(root: number, signal: NodeJS.Signals): void {
  const { stdout, error } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' })
  const pairs = (error ? '' : stdout).split('\n').map((line) => line.trim().split(/\s+/).map(Number))
  const tree = new Set([root])
  for (const parent of tree) for (const [pid, ppid] of pairs) if (ppid === parent) tree.add(pid!)
  for (const pid of tree) {
    try {
      process.kill(pid, signal)
    } catch {
      // It has ended meanwhile.
    }
  }
}
