import { spawnSync, type ChildProcess } from 'node:child_process'
import { currentSignal } from './cancellation.js'

/** If the call under way is cancelled while the child runs, signals its tree and passes on the reason. */
export function endWithCall(child: ChildProcess, signal: NodeJS.Signals, onEnded: (reason: Error) => void): void {
  const call = currentSignal()
  if (!call) return
  const end = (): void => {
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) signalTree(child.pid, signal)
    onEnded(call.reason as Error)
  }
  call.addEventListener('abort', end, { once: true })
  child.once('exit', () => call.removeEventListener('abort', end))
}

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
