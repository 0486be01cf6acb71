import type { Repair } from '../../ranking/spelling/repair.js'
import { oneLine, type Style } from './style.js'

export function repairLines(repairs: readonly Repair[] | undefined, { colors }: Style): string[] {
  const read = repairs?.map(({ from, to }) => `"${oneLine(from)}" as "${oneLine(to)}"`)
  return read ? [colors.yellow(`Read ${read.join(', ')}.`)] : []
}
