import { baseNameOf, childOf, innermost, parentOf, upwardFrom } from '../../util/paths.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** Each file directly in one of these folders of a package is a crate of its own. */
const TARGET_FOLDER = /(?:^|\/)(?:tests|examples|benches|src\/bin)$/

/** A path leads to the file of its last part that is a module. */
export function createResolver({ isFile, packages }: ResolverInput): Resolver {
  const crates = new Map(packages.filter(({ ecosystem }) => ecosystem === 'cargo').map((known) => [known.path, known]))
  const libraryOf = (path: string | undefined): string | undefined => crates.get(path ?? '')?.entries?.find(isFile)
  const ownsFolder = (file: string): boolean =>
    /^(?:mod|lib|main|build)\.rs$/.test(baseNameOf(file)) || TARGET_FOLDER.test(parentOf(file))
  const moduleAt = (path: string): string | undefined => [`${path}.rs`, `${path}/mod.rs`].find(isFile)
  const childNamed = (file: string, name: string): string | undefined =>
    moduleAt(childOf(ownsFolder(file) ? parentOf(file) : file.slice(0, -'.rs'.length), name))
  const rootIn = (folder: string): string | undefined =>
    ['lib.rs', 'main.rs'].map((name) => childOf(folder, name)).find(isFile)
  const parentModule = (file: string): string | undefined => {
    const folder = baseNameOf(file) === 'mod.rs' ? parentOf(parentOf(file)) : parentOf(file)
    return moduleAt(folder) ?? rootIn(folder)
  }
  const crateRoot = (file: string): string | undefined =>
    TARGET_FOLDER.test(parentOf(file)) ? file : upwardFrom(parentOf(file)).map(rootIn).find(Boolean)
  const crateNamed = (file: string, name: string): string | undefined => {
    const own = innermost(crates, file)
    const known = own && [...own.dependencies, own].find((crate) => crate.name?.replaceAll('-', '_') === name)
    return libraryOf(known?.path)
  }

  const startOf = (from: string, first: string): string | undefined => {
    if (first === 'crate') return crateRoot(from)
    if (first === 'self') return from
    if (first === 'super') return parentModule(from)
    return childNamed(from, first) ?? crateNamed(from, first)
  }
  return (from, { specifier }) => {
    const [first, ...rest] = specifier.split('::')
    let file = startOf(from, first!)
    for (const part of rest) {
      const next = file && (part === 'super' ? parentModule(file) : childNamed(file, part))
      if (!next) break
      file = next
    }
    return file === undefined ? [] : [file]
  }
}
