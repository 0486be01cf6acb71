const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts', '.json', '.vue', '.svelte']
const SCRIPT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/
const PLATFORMS = ['.ios', '.android', '.native', '.web']
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|es)(?:\/(?:esm|cjs|es|types|src))?(?=\/|$)/

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier)
}

export function packageNameOf(specifier: string): string {
  return /^(?:@[^/]+\/)?[^/]*/.exec(specifier)![0]
}

/** The file that a path stands for: itself, with an extension, as the source of a `.js`, or as a folder's index. */
export function moduleFile(path: string, isFile: (path: string) => boolean): string | undefined {
  if (isFile(path)) return path
  for (const stem of [path, path.replace(SCRIPT_EXTENSION, ''), path === '.' ? 'index' : `${path}/index`]) {
    const extension = EXTENSIONS.find((known) => isFile(stem + known))
    if (extension) return stem + extension
  }
  return undefined
}

/** What a runner may load in place of `file`: the source of a committed build, or the form for one platform. */
export function twinsOf(file: string, path: string, isFile: (path: string) => boolean): string[] {
  const extension = SCRIPT_EXTENSION.exec(file)?.[0]
  if (extension === undefined) return []
  const stem = file.slice(0, -extension.length)
  const endings =
    file === path ? ['.ts', '.tsx'] : ['.js', '.jsx', '.tsx', ...PLATFORMS.map((name) => name + extension)]
  return endings.map((ending) => stem + ending).filter((twin) => twin !== file && isFile(twin))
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
