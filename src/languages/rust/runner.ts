import { groupedBy, memoised } from '../../util/collections.js'
import { stringOf, tableAt } from '../../util/loose-values.js'
import { below, childOf, holds, resolveFrom, upwardFrom } from '../../util/paths.js'
import { optionValues, withoutOptions } from '../../util/shell-commands.js'
import { inFolder, shellQuote } from '../../util/shell.js'
import { callIn, recipesIn } from '../shared/recipes.js'
import type { Runner, RunnerInput, RunnerLaunch, RunnerModule } from '../shared/runner.js'
import { featuresOf, placeFinder, type Crate, type CratePlace } from './targets.js'
import { itemsOf, testsAmong } from './test-items.js'

/** The options that choose packages, targets and features. */
const CHOOSING = {
  alone: /^(?:-q|--(?:quiet|workspace|all|lib|bins|tests|doc|examples|benches|all-targets|no-run))$/,
  valued: /^(?:-[pF]|--(?:package|exclude|test|bin|features|manifest-path))$/,
}

export const runner: Runner = (project) => {
  const placeOf = placeFinder(project.files)
  const launchOf = memoised((crate: Crate) => launchIn(project, crate, (test) => placeOf(test)!))
  return (test) => {
    const place = placeOf(test)
    return place && launchOf(place.crate)
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

function launchIn({ files }: RunnerInput, crate: Crate, placeOf: (test: string) => CratePlace): RunnerLaunch {
  const name = stringOf(tableAt(crate.manifest, 'package').name)
  const folder = workspaceOf(files, crate)
  // A dependency may need another version of this very crate, and Cargo then refuses its bare name.
  const isAmbiguous = (files.text(childOf(folder, 'Cargo.lock')) ?? '').split(`\nname = "${name ?? ''}"`).length > 2
  const chosen = isAmbiguous
    ? ['--manifest-path', shellQuote(childOf(below(folder, crate.folder), 'Cargo.toml'))]
    : name
      ? ['-p', shellQuote(name)]
      : []
  const { offered, usual, addUp } = featuresOf(files, crate)
  const call = callIn(
    recipesIn(files, folder),
    (words) => words.findIndex((word, at) => word === 'test' && words[at - 1] === 'cargo') + 1,
  )
  const given = call?.args ?? []
  const ownEnd = given.findIndex(({ value }) => value === '--')
  const options = withoutOptions(ownEnd < 0 ? given : given.slice(0, ownEnd), CHOOSING)
    .filter(
      ({ value }, at, all) =>
        value.startsWith('-') || /^(?:-j|--(?:profile|jobs|target|config))$/.test(all[at - 1]?.value ?? ''),
    )
    .map(({ text }) => text)
  const forTests = ownEnd < 0 ? [] : given.slice(ownEnd + 1).map(({ text }) => text)
  const scripted = optionValues(
    given.map(({ value }) => value),
    /^(?:-F|--features)$/,
  )
    .flatMap((list) => list.split(/[ ,]+/))
    .filter((each) => offered.has(each))
  const isOn = (feature: string): boolean =>
    options.includes('--all-features') ||
    scripted.includes(feature) ||
    (usual.has(feature) && !options.includes('--no-default-features'))

  const commandOf = (words: readonly string[], args: readonly string[]): string => {
    const last = forTests.length === 0 ? args : [...args, ...(args.includes('--') ? [] : ['--']), ...forTests]
    const start = [...(call?.variables ?? []), ['cargo test', ...chosen].join(' ')]
    return inFolder(folder, [...start, ...options, ...words, ...last].join(' '))
  }
  /** The sets of features that a file's tests need besides the usual ones. */
  const needsOf = (test: string): string[][] => {
    const items = itemsOf(files.text(test) ?? '')
    const gates = [...testsAmong(items), ...items.flatMap(({ gate, hasExample }) => (hasExample ? gate : []))]
    return (gates.length > 0 ? gates : [{ features: [] }])
      .map(({ features }) => [...placeOf(test).gate.features, ...features].filter((feature) => !isOn(feature)))
      .filter((features) => features.every((feature) => offered.has(feature)))
  }

  const more = [...offered].filter((feature) => !usual.has(feature))
  return {
    key: crate.folder,
    runner: 'cargo',
    folder,
    select(tests, args) {
      const needs = tests.flatMap((test) => {
        const sets = needsOf(test)
        return (sets.length > 0 ? sets : [[]]).map((features) => ({ test, features }))
      })
      const builds = groupedBy(needs, ({ features }) =>
        addUp ? String(features.length > 0) : features.toSorted().join(),
      )
      return [...builds.values()].map((some) => {
        const features = [...new Set([...scripted, ...some.flatMap((need) => need.features)])].sort()
        // A bare argument would filter the names of tests and run nothing, so a file is named as a target or not at all.
        const targets = some.map(({ test }) => placeOf(test).target)
        const isBuilt = (target: CratePlace['target']): boolean =>
          target?.kind === 'test' &&
          placeOf(target.root).gate.features.every((feature) => isOn(feature) || features.includes(feature))
        const named = targets.every(isBuilt) ? targets.map((target) => `--test ${shellQuote(target!.name)}`) : []
        return commandOf(
          [...(features.length > 0 ? [`--features ${shellQuote(features.join())}`] : []), ...new Set(named)],
          args,
        )
      })
    },
    // A macro may hide the feature that a module needs.
    fallbacks: [
      (_, args) => [commandOf(addUp && more.length > 0 ? [`--features ${shellQuote(more.join())}`] : [], args)],
    ],
  }
}

/** The folder of the workspace that a crate belongs to, else its own. */
function workspaceOf(files: RunnerInput['files'], { folder, manifest }: Crate): string {
  const textAt = (above: string): string => files.text(childOf(above, 'Cargo.toml')) ?? ''
  const root = upwardFrom(folder).find((above) => /^\[workspace[\].]/m.test(textAt(above)))
  if (root === undefined || manifest.package === undefined) return folder
  const excluded =
    /^exclude\s*=\s*\[([^\]]*)/m
      .exec(
        textAt(root)
          .split(/^\[workspace\]/m)[1]
          ?.split(/^\[/m)[0] ?? '',
      )?.[1]
      ?.match(/(?<=")[^",\s]+(?=")/g) ?? []
  return excluded.some((path) => holds(resolveFrom(root, path), folder)) ? folder : root
}
