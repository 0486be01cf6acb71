import { memoised } from '../../../util/collections.js'
import { tableAt } from '../../../util/loose-values.js'
import { childOf, upwardFrom } from '../../../util/paths.js'
import type { ResolverInput } from '../../shared/resolver.js'

const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies']

/** Gives the packages that the manifests in a folder and above it require. */
export function dependencyFinder({ json }: ResolverInput): (folder: string) => Set<string> {
  return memoised((folder) => {
    const manifests = upwardFrom(folder).map((above) => json(childOf(above, 'package.json')))
    return new Set(
      manifests.flatMap((manifest) => SECTIONS.flatMap((section) => Object.keys(tableAt(manifest, section)))),
    )
  })
}
