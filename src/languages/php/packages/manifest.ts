import { stringOf, tableAt } from '../../../util/loose-values.js'
import { childOf } from '../../../util/paths.js'
import type { ManifestReader } from '../../shared/ecosystem.js'
import { lineOfName, parseJson } from '../../shared/manifest-text.js'

export const readComposerJson: ManifestReader = (tree, folder) => {
  const file = childOf(folder, 'composer.json')
  const text = tree.text(file)
  if (text === undefined) return undefined
  const json = parseJson(file, text)
  const requirements = ['require', 'require-dev'].flatMap((section) =>
    Object.keys(tableAt(json, section))
      .filter((name) => name.includes('/'))
      .map((name) => ({
        name,
        key: name.toLowerCase(),
        line: lineOfName(text, '"', name, '"\\s*:'),
        dev: section !== 'require',
      })),
  )
  // A library for the browser may have this file only to be listed in the registry.
  const hasCode = 'autoload' in json || 'autoload-dev' in json || requirements.length > 0
  if (!hasCode && tree.has(childOf(folder, 'package.json'))) return undefined
  const name = stringOf(json.name)
  return {
    file,
    name: name ?? '',
    keys: name ? [name.toLowerCase()] : [],
    description: stringOf(json.description),
    requirements,
    scripts: Object.keys(tableAt(json, 'scripts')),
  }
}
