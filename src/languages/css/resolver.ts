import { memoised } from '../../util/collections.js'
import { stringOf, tableAt } from '../../util/loose-values.js'
import { baseNameOf, childOf, endingFinder, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

const ENDINGS = ['', '.scss', '.sass', '.css', '.less', '.pcss']

/** The files that a name may stand for: Sass leaves out the extension, the `_` of a partial and a folder's index. */
function spellingsOf(path: string): string[] {
  const partial = childOf(parentOf(path), `_${baseNameOf(path)}`)
  return [path, partial, `${path}/_index`, `${path}/index`].flatMap((stem) => ENDINGS.map((ending) => stem + ending))
}

export function createResolver({ packages, json, isTest }: ResolverInput, sources: readonly string[]): Resolver {
  const sheets = new Set(sources)
  const endingIn = endingFinder(sources)
  const byName = new Map(packages.flatMap((known) => (known.name ? [[known.name, known]] : [])))
  const sheetAt = memoised((path) => spellingsOf(path).find((one) => sheets.has(one)))

  const inPackage = (name: string, rest: string): string | undefined => {
    const known = byName.get(name)
    if (!known) return undefined
    const manifest = json(known.file)
    const exported = tableAt(manifest, 'exports')[`.${rest}`]
    const conditions = [tableAt(exported), rest === '' ? tableAt(manifest) : {}]
    return [
      exported,
      ...conditions.flatMap(({ sass, style, less, main, default: other }) => [sass, style, less, main, other]),
    ]
      .flatMap((entry) => stringOf(entry) ?? [])
      .concat(`.${rest}`, `src${rest}`)
      .map((entry) => sheetAt(resolveFrom(known.path, entry)))
      .find(Boolean)
  }

  return (from, { specifier }) => {
    if (/^(?:sass:|https?:|\/\/|data:)/.test(specifier)) return []
    const written = specifier.replace(/^(?:~(?!\/)|pkg:)|^.*node_modules\/|\?.*/g, '')
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(written) ?? []
    const at = (folder: string): string | undefined =>
      [sheetAt(resolveFrom(folder, written))].find((path) => path !== from)
    const sure = at(parentOf(from)) ?? inPackage(name, rest)
    if (sure !== undefined || written.startsWith('.')) return sure === undefined ? [] : [sure]
    // A load path or an alias is set in the build, which is not read.
    const above = upwardFrom(parentOf(from)).map(at).find(Boolean)
    if (above !== undefined) return [above]
    const ending = written.replace(/^(?:[@~$#]\w*)?\//, '')
    const isOfLibrary = ending === written && specifier !== written
    return (isOfLibrary ? [] : spellingsOf(ending))
      .flatMap(endingIn)
      .filter((path) => path !== from && (isTest(from) || !isTest(path)))
  }
}
