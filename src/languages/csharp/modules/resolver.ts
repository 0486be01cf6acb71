import { groupedBy, memoised } from '../../../util/collections.js'
import { innermost, ROOT } from '../../../util/paths.js'
import { DeclaredNames, joinedName, namespaceOf, outwardFrom } from '../../shared/declared-names.js'
import type { Resolver, ResolverInput } from '../../shared/resolver.js'
import { filesOf } from '../projects/project-files.js'

/** The namespaces in which a file's names are sought, without those that it declares. */
export function usingsFinder(input: ResolverInput, sources: readonly string[]): (path: string) => string[] {
  const projects = new Map(
    input.packages.flatMap((known) => (known.ecosystem === 'dotnet' ? [[known.path, known]] : [])),
  )
  const byProject = groupedBy(sources, (path) => innermost(projects, path)?.path ?? ROOT)
  const written = (path: string, isGlobal: boolean): string[] =>
    input
      .importsOf(path)
      .flatMap((one) => (one.isImplied || (isGlobal && !one.passesOn) || one.names?.length ? [] : one.specifier))
  const globalsOf = memoised((folder) => {
    const project = projects.get(folder)?.file
    const settings = project === undefined ? [] : filesOf((path) => input.text(path), project)
    const stated = settings.flatMap((file) => input.text(file)?.match(/(?<=<Using Include=")[\w.]+/g) ?? [])
    return [...stated, ...(byProject.get(folder) ?? []).flatMap((path) => written(path, true))]
  })
  return (path) => [...new Set([...written(path, false), ...globalsOf(innermost(projects, path)?.path ?? ROOT)])]
}

/** A type is sought in the namespaces around its use, from the innermost, and in those that the file or its project uses. */
export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const names = new DeclaredNames(input, sources)
  const usingsOf = usingsFinder(input, sources)
  const namespacesOf = memoised((path) => {
    const around = [...new Set([...(input.declaredIn(path) ?? []).map(namespaceOf), ''].flatMap(outwardFrom))]
    // A `using` in a namespace may name another from there.
    const used = usingsOf(path).flatMap((name) => around.map((outer) => joinedName(outer, name)))
    return new Set([...around, ...used])
  })
  /** The declared names that a written one may be, in a file. */
  const meaningsOf = (from: string, written: string): string[] => {
    const seen = namespacesOf(from)
    const isComponent = /\.(?:razor|cshtml)$/i.test(from)
    const fitting = (name: string): string[] =>
      names
        .endingIn(name)
        .filter((full) => isComponent || seen.has(full.slice(0, Math.max(full.length - name.length - 1, 0))))
    if (written.startsWith('.'))
      return names
        .endingIn(`${written.slice(1)}()`)
        .filter(
          (full) =>
            isComponent || [...seen].some((one) => one === namespaceOf(full) || namespaceOf(one) === namespaceOf(full)),
        )
    // The last parts may be members or inner types.
    return outwardFrom(written)
      .slice(0, -1)
      .flatMap((name) => [...fitting(name), ...fitting(`${name}Attribute`)])
  }
  const filesOf = (from: string, meanings: readonly string[]): string[] => {
    const files = [...new Set(meanings.flatMap((name) => names.filesOf(from, name)))]
    const needed = files.filter((path) => names.isDependency(from, path))
    // A project may compile a file that lies in another.
    return needed.length > 0 ? needed : files
  }
  const usedIn = memoised((from) =>
    groupedBy(
      input.importsOf(from).flatMap(({ specifier, isImplied }) => (isImplied ? meaningsOf(from, specifier) : [])),
      namespaceOf,
    ),
  )
  return (from, { specifier, isImplied }) => {
    // A namespace stands for those of its files that are used.
    if (!isImplied)
      return filesOf(from, [...meaningsOf(from, specifier), ...(usedIn(from).get(specifier) ?? [])]).filter(
        (path) => path !== from,
      )
    const found = filesOf(from, meaningsOf(from, specifier))
    return found.length > 0 || specifier.startsWith('.')
      ? found
      : names.formerHomesOf(from, specifier.split('.')[0]!, [...namespacesOf(from)])
  }
}
