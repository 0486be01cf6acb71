import type { Progress } from '../../code/index/refresh.js'

const WIDTH = 24
const FRAME_MS = 100

/** A bar on the terminal's error stream. Work that ends within the first frames shows none. */
export function progressBar(stream: NodeJS.WriteStream): Progress {
  let drawn = false
  let due: number | undefined
  return (done, total, { doing, things } = { doing: 'Indexing', things: 'files' }) => {
    due ??= performance.now() + 2 * FRAME_MS
    if (done === total) {
      if (drawn) stream.write('\r\x1b[K')
      drawn = false
    } else if (performance.now() >= due) {
      const filled = Math.round((WIDTH * done) / total)
      stream.write(`\r${doing} ${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${done}/${total} ${things}\x1b[K`)
      drawn = true
      due = performance.now() + FRAME_MS
    }
  }
}
