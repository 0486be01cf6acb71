const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.mts',
  '.mjs',
  '.cts',
  '.cjs',
  '.d.ts',
  '.json',
  '.vue',
  '.svelte',
  '.gjs',
  '.gts',
]
export const COMPILER_CONFIG = /^[jt]sconfig.*\.json$/
const SCRIPT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|es)(?:\/(?:esm|cjs|es|types|src))?(?=\/|$)/

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier)
}

export function packageNameOf(specifier: string): string {
  return /^(?:@[^/]+\/)?[^/]*/.exec(specifier)![0]
}

/** The likeliest file that a path stands for: itself, with an extension, as the source of a `.js`, or as a folder's index. */
export function moduleFile(path: string, isFile: (path: string) => boolean): string | undefined {
  if (isFile(path)) return path
  for (const stem of [path, path.replace(SCRIPT_EXTENSION, ''), path === '.' ? 'index' : `${path}/index`]) {
    const extension = EXTENSIONS.find((known) => isFile(stem + known))
    if (extension) return stem + extension
  }
  return undefined
}

export function isInBuild(inside: string): boolean {
  return BUILD_FOLDER.test(inside)
}

/** The file behind a path in a package's manifest, which may point at a build that is not there. */
export function sourceFile(folder: string, path: string, isFile: (path: string) => boolean): string | undefined {
  const prefix = folder === '.' ? '' : `${folder}/`
  const inside = path === folder ? '' : path.slice(prefix.length)
  const guess = BUILD_FOLDER.test(inside) ? inside.replace(BUILD_FOLDER, 'src') : `src/${inside}`.replace(/\/$/, '')
  return moduleFile(path, isFile) ?? moduleFile(prefix + guess, isFile)
}
