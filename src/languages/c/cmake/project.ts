import { posix } from 'node:path'
import picomatch from 'picomatch'
import type { Files } from '../../../repo/files/cached.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { childOf, parentOf, resolveFrom, ROOT } from '../../../util/paths.js'
import { parseCommands, type CMakeCommand } from './commands.js'
import { LISTS } from './lists.js'

export interface CMakeTarget {
  name: string
  folder: string
  sources: string[]
  links: { name: string; line: number }[]
  /** Its cases become tests only once it is built, under names of their own. */
  discoversTests?: true
}

/** What the lists under one folder say, with every branch of every condition taken. */
export interface CMakeProject {
  /** By folder, the `project()` that it declares. */
  projects: Map<string, { name: string; description: string | undefined }>
  /** By name and by alias. */
  targets: Map<string, CMakeTarget>
  /** Each test, with the words of its command. */
  tests: { name: string; words: string[] }[]
  folders: Set<string>
}

type Variables = Map<string, string>

/** Stands for the root in a path that CMake would make absolute. */
const ROOT_MARK = '/<root>'
/** Bound what a loop or a function that calls itself can cost. */
const MOST_STEPS = 200_000
const MOST_DEPTH = 24
const LONGEST_VALUE = 200_000

/** Follows the lists as CMake would, as far as that needs no compiler. `paths` are what a glob is matched against. */
export function readCMakeProject(files: Files, top: string, paths: readonly string[] = []): CMakeProject {
  const project: CMakeProject = { projects: new Map(), targets: new Map(), tests: [], folders: new Set() }
  const functions = new Map<string, CMakeCommand>()
  const included = new Set<string>()
  let steps = 0

  const enter = (folder: string, outer: Variables, depth: number): void => {
    const file = childOf(folder, LISTS)
    if (project.folders.has(folder) || !files.has(file)) return
    project.folders.add(folder)
    const variables = new Map(outer)
      .set('CMAKE_CURRENT_SOURCE_DIR', marked(folder))
      .set('CMAKE_CURRENT_LIST_DIR', marked(folder))
    run(parseCommands(files.text(file) ?? ''), folder, variables, depth)
  }

  const run = (
    commands: readonly CMakeCommand[],
    folder: string,
    variables: Variables,
    depth: number,
    calledAt?: number,
  ): void => {
    for (const command of commands) {
      if (++steps > MOST_STEPS || depth > MOST_DEPTH) return
      const [first = '', ...rest] = argumentsOf(command, variables)
      const pathOf = (written: string): string =>
        written.startsWith(ROOT_MARK)
          ? resolveFrom(ROOT, `.${written.slice(ROOT_MARK.length)}`)
          : resolveFrom(folder, written)
      const line = calledAt ?? command.line
      const called = functions.get(command.name)
      if (command.name === 'function' || command.name === 'macro') functions.set(first.toLowerCase(), command)
      else if (command.name === 'add_subdirectory') enter(pathOf(first), variables, depth + 1)
      else if (command.name === 'foreach')
        for (const item of itemsOf(rest, variables))
          run(command.body, folder, variables.set(first, item), depth + 1, calledAt)
      else if (command.name === 'include') {
        const file = [pathOf(first), ...[folder, top].map((home) => resolveFrom(home, `cmake/${first}.cmake`))].find(
          (path) => /\.(?:cmake|txt)$/.test(path) && files.has(path),
        )
        if (file === undefined || included.has(`${folder}\0${file}`)) continue
        included.add(`${folder}\0${file}`)
        run(
          parseCommands(files.text(file) ?? ''),
          folder,
          variables.set('CMAKE_CURRENT_LIST_DIR', marked(parentOf(file))),
          depth + 1,
          line,
        )
        variables.set('CMAKE_CURRENT_LIST_DIR', marked(folder))
      } else if (called) {
        const own = called.name === 'macro' ? variables : new Map(variables)
        const parameters = called.args.slice(1)
        const given = [first, ...rest]
        parameters.forEach(({ text }, at) => own.set(text, given[at] ?? ''))
        own.set('ARGN', given.slice(parameters.length).join(';')).set('ARGV', given.join(';')).set('ARGV0', first)
        run(called.body, folder, own, depth + 1, line)
      } else {
        assign(command.name, first, rest, variables, (globs, isDeep) => matching(paths, globs.map(pathOf), isDeep))
        declare(project, command.name, first, rest, { folder, line, variables, pathOf })
      }
    }
  }

  enter(top, new Map([['CMAKE_SOURCE_DIR', marked(top)]]), 0)
  return project
}

function marked(path: string): string {
  return posix.join(ROOT_MARK, path)
}

function argumentsOf({ args }: CMakeCommand, variables: Variables): string[] {
  const expand = (text: string): string =>
    text.replace(/\$\{([^${}]*)\}/g, (_, name: string) => variables.get(name) ?? '').slice(0, LONGEST_VALUE)
  return args.flatMap(({ text, isQuoted }) =>
    isQuoted ? expand(expand(text)) : expand(expand(text)).split(';').filter(Boolean),
  )
}

function itemsOf(args: readonly string[], variables: Variables): string[] {
  if (args[0] !== 'IN') return args[0] === 'RANGE' ? [] : [...args]
  return args.slice(2).flatMap((word) => (args[1] === 'LISTS' ? (variables.get(word)?.split(';') ?? []) : word))
}

function matching(paths: readonly string[], globs: readonly string[], isDeep: boolean): string[] {
  const usable = globs
    .filter((glob) => !isTooComplex(glob))
    .map((glob) => (isDeep ? childOf(parentOf(glob), `**/${posix.basename(glob)}`) : glob))
  const matches = picomatch(usable, { windows: false })
  return paths.filter((path) => matches(path)).map(marked)
}

/** The commands that set variables. */
function assign(
  name: string,
  first: string,
  rest: string[],
  variables: Variables,
  glob: (globs: string[], isDeep: boolean) => string[],
): void {
  const [second = '', ...values] = rest
  if (name === 'set')
    variables.set(
      first,
      rest
        .slice(0, rest.includes('CACHE') ? rest.indexOf('CACHE') : undefined)
        .filter((word) => word !== 'PARENT_SCOPE')
        .join(';'),
    )
  else if (name === 'list' && first === 'APPEND')
    variables.set(second, [variables.get(second) ?? [], values].flat().join(';').slice(0, LONGEST_VALUE))
  else if (name === 'file' && first.startsWith('GLOB')) variables.set(second, glob(values, first !== 'GLOB').join(';'))
  else if (name === 'get_filename_component' && values[0]?.startsWith('NAME'))
    variables.set(
      first,
      posix.basename(second).replace(values[0] === 'NAME' ? /$/ : values[0] === 'NAME_WE' ? /\..*/ : /\.[^.]*$/, ''),
    )
}

interface Site {
  folder: string
  line: number
  variables: Variables
  pathOf: (written: string) => string
}

/** The commands that make projects, targets and tests. */
function declare(
  { projects, targets, tests }: CMakeProject,
  name: string,
  first: string,
  rest: string[],
  site: Site,
): void {
  const { folder, line, variables, pathOf } = site
  const target = targets.get(first)
  const sources = rest.filter((word) => /\.\w+$/.test(word)).map(pathOf)
  if (name === 'project') {
    projects.set(folder, {
      name: first,
      description: rest.includes('DESCRIPTION') ? rest[rest.indexOf('DESCRIPTION') + 1] : undefined,
    })
    variables
      .set('PROJECT_NAME', first)
      .set('PROJECT_SOURCE_DIR', marked(folder))
      .set(`${first}_SOURCE_DIR`, marked(folder))
  } else if (name === 'add_library' || name === 'add_executable') {
    const original = rest[0] === 'ALIAS' ? targets.get(rest[1] ?? '') : undefined
    if (target) target.sources.push(...sources)
    else if (first !== '' && (original ?? (rest[0] !== 'ALIAS' && !rest.includes('IMPORTED'))))
      targets.set(first, original ?? { name: first, folder, sources, links: [] })
  } else if (name === 'add_test') {
    const isNamed = first === 'NAME'
    tests.push({
      name: isNamed ? (rest[0] ?? '') : first,
      words: rest.slice(Number(isNamed)).map((word) => word.replace(/^\$<TARGET_FILE:(.*)>$/, '$1')),
    })
  } else if (name === 'target_sources') target?.sources.push(...sources)
  else if (name === 'target_link_libraries')
    target?.links.push(...rest.map((word) => ({ name: word.replace(/^\$<\w+:(.*)>$/, '$1'), line })))
  else if (/_(?:discover|add)_tests$/.test(name) && target) target.discoversTests = true
}
