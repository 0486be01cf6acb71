import type { Files } from '../../../repo/files/cached.js'
import { childOf, upwardFrom } from '../../../util/paths.js'

export const LISTS = 'CMakeLists.txt'

/** The folder that CMake is started in: the outermost whose lists lead down to this one. */
export function topOf(files: Files, folder: string): string {
  return upwardFrom(folder).findLast((above) => files.has(childOf(above, LISTS))) ?? folder
}
