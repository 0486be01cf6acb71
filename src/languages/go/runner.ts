import { startingWith } from '../../util/bisect.js'
import { groupedBy, memoised } from '../../util/collections.js'
import { below, childOf, parentOf, ROOT } from '../../util/paths.js'
import { optionValues, withoutOptions } from '../../util/shell-commands.js'
import { inFolder, shellQuote } from '../../util/shell.js'
import { callIn, recipesIn } from '../shared/recipes.js'
import { nearestWith, OPTS_OUT, type CommandsFor, type Runner, type RunnerModule } from '../shared/runner.js'
import { constraintOf, tagsFor } from './constraints.js'
import { patternOf, testFunctionsIn } from './test-functions.js'

const TAGS = /^--?tags$/
/** The options that choose tests or write files, and those that we set. */
const NOT_KEPT = {
  alone: /^-(?:cover|race|json|benchmem)$/,
  valued: /^--?(?:tags|cover(?:mode|pkg|profile)|o|outputdir)$/,
}

export const runner: Runner = ({ files, paths, isTest }) => {
  const testsIn = memoised((folder) =>
    startingWith(paths, childOf(folder, '')).filter(
      (path) => parentOf(path) === folder && path.endsWith('_test.go') && isTest(path),
    ),
  )

  const scriptIn = memoised((folder) => {
    const call = callIn(recipesIn(files, folder), (words) => {
      const at = words.findIndex(
        (word, place) => word === 'test' && /^(?:go|\$[({]GO\w*[)}])$/.test(words[place - 1] ?? ''),
      )
      return words.some((word) => /^-(?:run|bench|fuzz|c|i)(?:=|$)/.test(word)) ? 0 : at + 1
    })
    const values = call?.args.map(({ value }) => value) ?? []
    const options = withoutOptions(call?.args ?? [], NOT_KEPT).filter(
      ({ value }, at, all) =>
        value.startsWith('-') ||
        (/^-[^=]+$/.test(all[at - 1]?.value ?? '') && !/^\.|\/\.\.\.$|^\w+\.\w+\//.test(value)),
    )
    return {
      variables: call?.variables ?? [],
      options: options.map(({ text }) => text),
      tags: [
        ...optionValues([...(process.env.GOFLAGS?.split(' ') ?? []), ...values], TAGS).flatMap((list) =>
          list.split(/[ ,]+/),
        ),
        ...(values.includes('-race') ? ['race'] : []),
      ],
    }
  })
  return (test) => {
    const folder = nearestWith(files, test, ['go.mod']) ?? ROOT
    const script = scriptIn(folder)
    // Without its tags, a test is left out of the build in silence.
    const tagsOf = (path: string): string[] | undefined =>
      tagsFor(path, constraintOf(files.text(path) ?? ''), script.tags)
    const own = tagsOf(test)
    if (!own) return OPTS_OUT
    const set = [...script.tags, ...own].filter((tag) => /^\w/.test(tag) && !own.includes(`!${tag}`))
    const tags = set.filter((tag) => tag !== 'race')
    const start = [
      ...script.variables,
      ...(own.includes('!cgo') ? ['CGO_ENABLED=0'] : []),
      'go test',
      ...(set.includes('race') ? ['-race'] : []),
      ...(tags.length > 0 ? ['-tags', shellQuote(tags.join())] : []),
    ]
    // An option that only the tests know has to follow the packages.
    const commandFor = (packages: readonly string[], args: readonly string[]): string[] => [
      inFolder(folder, [...start, ...packages, ...script.options, ...args].join(' ')),
    ]
    const packagesOf = (tests: readonly string[]): string[] =>
      [...new Set(tests.map((path) => below(folder, parentOf(path))))].map((path) =>
        shellQuote(path === ROOT ? ROOT : `./${path}`),
      )
    const all: CommandsFor = (_, args) => commandFor(['./...'], args)
    return {
      key: [folder, ...start].join('\0'),
      runner: 'go',
      folder,
      select(tests, args) {
        const namesOf = (some: readonly string[]): string[] =>
          some.flatMap((path) => testFunctionsIn(files.text(path) ?? ''))
        const isFiltered = [...script.options, ...args].some((word) => /^'?-(?:test\.)?run\b/.test(word))
        // Files under other constraints are not built with these, or have a command of their own.
        const isLeftOut = (path: string): boolean =>
          !tests.includes(path) && tagsOf(path)?.join() === own.join() && namesOf([path]).length > 0
        const inPart = [...groupedBy(tests, parentOf)].flatMap(([each, some]) =>
          !isFiltered && namesOf(some).length > 0 && testsIn(each).some(isLeftOut) ? some : [],
        )
        const whole = tests.filter((path) => !inPart.includes(path))
        return [
          ...(inPart.length > 0
            ? commandFor([...packagesOf(inPart), shellQuote(`-run=${patternOf([...new Set(namesOf(inPart))])}`)], args)
            : []),
          ...(whole.length > 0 ? commandFor(packagesOf(whole), args) : []),
        ]
      },
      all: own.length === 0 ? all : undefined,
      fallbacks: [all],
    }
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

export const recorded = ['go']
