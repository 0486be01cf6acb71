import { stringOf, stringsOf, tableAt } from '../../util/loose-values.js'
import { childOf, resolveFrom } from '../../util/paths.js'
import type { ManifestReader } from '../shared/ecosystem.js'
import { foldersMatching, lineOfName, ManifestError } from '../shared/manifest-text.js'

export const readPubspec: ManifestReader = async (tree, folder) => {
  const file = childOf(folder, 'pubspec.yaml')
  const text = tree.text(file)
  if (text === undefined) return undefined
  const { value, syntaxError } = (await import('../../repo/config/yaml-document.js')).parseYamlDocument(text)
  if (syntaxError) throw new ManifestError(file, syntaxError.line, syntaxError.message)
  const spec = tableAt(value)
  const name = stringOf(spec.name)
  const listed = stringsOf(spec.workspace)
  const requirements = ['dependencies', 'dev_dependencies'].flatMap((section) =>
    Object.entries(tableAt(spec, section)).map(([needed, source]) => {
      const path = stringOf(tableAt(spec, 'dependency_overrides', needed).path ?? tableAt(source).path)
      const target = path === undefined ? { key: needed } : { path: resolveFrom(folder, path) }
      return { name: needed, ...target, line: lineOfName(text, '^ +', needed, ':'), dev: section !== 'dependencies' }
    }),
  )
  return {
    file,
    name,
    description: stringOf(spec.description),
    members: listed.length > 0 ? foldersMatching(tree.folders, file, listed) : undefined,
    // A package need not join the workspace around it.
    hasOtherMembers: true,
    onlyGathers:
      !tree.has(childOf(folder, 'lib')) && !tree.has(childOf(folder, 'bin')) && !tree.has(childOf(folder, 'test')),
    requirements,
    entries: [`lib/${name ?? ''}.dart`, 'lib/main.dart'].map((entry) => childOf(folder, entry)),
  }
}
