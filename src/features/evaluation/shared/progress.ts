import type { Progress } from '../../../code/index/refresh.js'

/** Gives the function to call after each of `total` things. */
export function counterFor(
  onProgress: Progress | undefined,
  total: number,
  doing: string,
  things = 'cases',
): () => void {
  let done = 0
  onProgress?.(done, total, { doing, things })
  return () => onProgress?.(++done, total, { doing, things })
}
