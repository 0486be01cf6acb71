import { parentOf, resolveFrom } from '../../../util/paths.js'
import type { ManifestReader, ManifestTree, Requirement } from '../../shared/ecosystem.js'
import { lineOfName } from '../../shared/manifest-text.js'
import { elementsIn, nodesAt, rootElementOf, textAt } from '../../shared/xml.js'
import { filesOf, PROJECT_FILE, stemOf } from './project-files.js'

/** The projects of a folder, and the solutions in it. MSBuild's conditions are not weighed, so what any build has counts. */
export const readProjects: ManifestReader = (tree, folder) => {
  const own = tree.manifestsIn(folder).toSorted((a, b) => a.length - b.length)
  const projects = own.filter((path) => PROJECT_FILE.test(path))
  const solutions = own.filter((path) => !projects.includes(path))
  if (own.length === 0) return undefined
  const members = solutions.flatMap((solution) =>
    [...(tree.text(solution) ?? '').matchAll(/"([^"\n]{1,500}\.(?:cs|fs|vb)proj)"/g)].map(([, path]) =>
      parentOf(resolveFrom(folder, path!)),
    ),
  )
  const roots = projects.map((project) => rootElementOf(project, tree.text(project) ?? '', 'Project'))
  const description = roots.flatMap((root) =>
    nodesAt(root, 'PropertyGroup').flatMap((group) => textAt(group, 'Description') ?? []),
  )[0]
  return {
    file: projects[0] ?? solutions[0]!,
    name: projects[0] && stemOf(projects[0]),
    keys: projects.map(stemOf),
    description: description?.includes('$(') ? undefined : description,
    members: members.length > 0 ? [...new Set(members)] : undefined,
    // A project need not be in any solution.
    hasOtherMembers: true,
    requirements: projects.flatMap((project) =>
      filesOf((path) => (tree.has(path) ? tree.text(path) : undefined), project).flatMap((file) =>
        requirementsIn(tree, file, folder, file === project),
      ),
    ),
  }
}

/** A file that many projects share mostly says under a condition which of them it means, so there such items are left out. */
function requirementsIn(tree: ManifestTree, file: string, project: string, isOwn: boolean): Requirement[] {
  const text = tree.text(file) ?? ''
  const groups = elementsIn(text, 'ItemGroup').filter(({ attributes }) => isOwn || !attributes.Condition)
  const included = (tag: string): string[] =>
    groups
      .flatMap((group) => nodesAt(group, tag))
      .flatMap(({ attributes }) => (isOwn || !attributes.Condition ? (attributes.Include?.split(';') ?? []) : []))
  const lineOf = (written: string): number => (isOwn ? lineOfName(text, '["\';]', written, '["\';]') : 1)
  const references = included('ProjectReference').map((written): Requirement => {
    const [, isFromFile, rest] = /^(\$\(MSBuildThisFileDirectory\))?(.*)/s.exec(written.trim())!
    const path = parentOf(resolveFrom(isFromFile ? parentOf(file) : project, rest!))
    // Where a property stands in the path, the project's name has to do.
    return {
      name: stemOf(written),
      ...(rest!.includes('$(') ? { key: stemOf(written.slice(written.lastIndexOf(')') + 1)) } : { path }),
      line: lineOf(written),
      dev: false,
    }
  })
  const packages = [...included('PackageReference'), ...(/<Project Sdk="([\w.]+)"/.exec(text)?.slice(1) ?? [])]
  return [...references, ...packages.map((name) => ({ name, line: lineOf(name), dev: false }))]
}
