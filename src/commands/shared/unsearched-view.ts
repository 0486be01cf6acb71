import type { Unsearched } from '../../features/search/unsearched.js'
import { counted } from './style.js'

/** For an empty answer. Nobody expects a picture to be searched, so binary files go unmentioned. */
export function unsearchedRemarks({ skipped = 0, skippedBinary = 0 }: Unsearched): string[] {
  const others = skipped - skippedBinary
  return others > 0 ? [`${counted(others, 'file')} not searched (\`index\` says why)`] : []
}
