import type { Column } from './corpus.js'

/** Scores, and the one that counts as 1: the best among the wanted files. */
export interface Scaled {
  values: Column
  scale: number
}

/** A test that repeats the whole task must not flatten the differences between source files, nor tower over them. */
const MOST_RELATIVE = 1.5

export function scaleOf(values: ArrayLike<number>, wanted: ArrayLike<number>, inScope?: Uint8Array): number {
  let scale = Number.EPSILON
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!
    if (value > scale && inScope?.[at] !== 0) scale = wanted[at] ? value : Math.max(scale, value / MOST_RELATIVE)
  }
  return scale
}

export function valueIn({ values, scale }: Scaled, file: number): number {
  return values[file]! / scale
}

export function addScaled(sums: Column, { values, scale }: Scaled, weight: number): void {
  const factor = weight / scale
  for (let file = 0; file < sums.length; file++) if (values[file] !== 0) sums[file]! += values[file]! * factor
}

/** The same for a few files, with a value for each. */
export function relativeAmong(files: readonly number[], values: readonly number[], wanted: Uint8Array): number[] {
  const scale = scaleOf(
    values,
    files.map((file) => wanted[file]!),
  )
  return values.map((value) => value / scale)
}
