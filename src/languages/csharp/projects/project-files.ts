import { baseNameOf, childOf, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import { elementsIn } from '../../shared/xml.js'

export const PROJECT_FILE = /\.(?:cs|fs|vb)proj$/

export const stemOf = (path: string): string => baseNameOf(path.replaceAll('\\', '/')).replace(PROJECT_FILE, '')

/** A project file and all that MSBuild reads into it. */
export function filesOf(textOf: (path: string) => string | undefined, project: string): string[] {
  const folder = parentOf(project)
  const nearest = (name: string, from: string): string[] =>
    upwardFrom(from)
      .map((above) => childOf(above, name))
      .filter((path) => textOf(path) !== undefined)
      .slice(0, 1)
  const files = new Set([
    project,
    ...nearest('Directory.Build.props', folder),
    ...nearest('Directory.Build.targets', folder),
  ])
  for (const file of files)
    for (const { attributes } of elementsIn(textOf(file), 'Import')) {
      const written = (attributes.Project ?? '')
        .replaceAll('\\', '/')
        .replaceAll('$(MSBuildThisFile)', baseNameOf(file))
        .replaceAll('$(MSBuildProjectName)', stemOf(project))
      const above = /GetPathOfFileAbove\(\W*([\w.-]+)/.exec(written)?.[1]
      const rest = written.slice(written.lastIndexOf(')') + 1).replace(/^\//, '')
      // A property at the start of a path nearly always stands for a folder that the file lies in.
      const imported = above
        ? nearest(above, above === baseNameOf(file) ? parentOf(parentOf(file)) : parentOf(file))
        : (written.includes('$(') ? upwardFrom(parentOf(file)) : [parentOf(file)])
            .map((start) => resolveFrom(start, rest))
            .filter((path) => textOf(path) !== undefined)
      if (imported[0] !== undefined) files.add(imported[0])
    }
  return [...files]
}
