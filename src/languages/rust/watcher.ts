import { posix } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { memoised } from '../../util/collections.js'
import { baseNameOf, below, parentOf } from '../../util/paths.js'
import { overall, tally, type Reported, type Watcher } from '../shared/report.js'
import { hasFencedExample } from './doctests.js'
import { featuresOf, placeFinder, type Crate } from './targets.js'
import { itemsOf, testsAmong, type CfgGate } from './test-items.js'

const OUTCOMES: Partial<Record<string, Reported>> = { FAILED: 'failed', ignored: 'skipped' }
const DOCS = 'docs'

/** Stable Cargo has no report but its output, which names each target and each test in it. */
export const watcher: Watcher = ({ command, files }) => {
  /** By the root of a target as Cargo names it, from its crate: the outcome of each test, or of each file's examples. */
  const targets = new Map<string, Map<string, Reported>>()
  let current = new Map<string, Reported>()
  const state = { isFiltered: false, isTerse: false }
  const onLine = (line: string): string => {
    const text = stripVTControlCharacters(line)
    const target = /^\s+Doc-tests /.test(text)
      ? DOCS
      : /^\s+Running (?:unittests )?(.+\.rs) \(/.exec(text)?.[1]?.replaceAll('\\', '/')
    if (target !== undefined) targets.set(target, (current = targets.get(target) ?? new Map<string, Reported>()))
    const [, name, result = ''] = /^test (.+?)(?: - .*)? \.\.\. (\w*)/.exec(text) ?? []
    if (name)
      tally(
        current,
        name.endsWith('.rs') ? posix.normalize(name.replaceAll('\\', '/')) : name,
        OUTCOMES[result] ?? 'passed',
      )
    state.isFiltered ||= /^test result: .* [1-9]\d* filtered out/.test(text)
    state.isTerse ||= /^[.iF]+(?: \d+\/\d+)?$/.test(text.trim()) && /--(?:quiet|format)|-q\b/.test(command)
    return line
  }

  const placeOf = placeFinder(files)
  const featuresIn = memoised((crate: Crate) => featuresOf(files, crate))
  const outcomeOf = (test: string): Reported | undefined => {
    const place = placeOf(test)
    if (!place) return undefined
    const { crate, target, gate } = place
    const text = files.text(test) ?? ''
    const items = testsAmong(itemsOf(text))
    const own = target && targets.get(below(crate.folder, target.root))
    const module = baseNameOf(test) === 'mod.rs' ? baseNameOf(parentOf(test)) : baseNameOf(test).replace(/\.rs$/, '')
    // A macro declares its tests where it is used, and `#[path]` gives a module any name.
    const isAnywhere = target?.root === test || !target || text.includes('macro_rules!')
    const isOwn = (name: string): boolean => {
      const parts = name.split('::')
      const isNamed = items.length === 0 || items.some((item) => parts.includes(item.name) || item.name.startsWith('$'))
      return isNamed && (parts.includes(module) || (isAnywhere && (items.length > 0 || target?.kind === 'test')))
    }
    const candidates = own ? [own] : target ? [] : [...targets.values()]
    const examples = [...(targets.get(DOCS) ?? [])].filter(([path]) => `/${test}`.endsWith(`/${path}`))
    const seen = overall(
      [...candidates.flatMap((results) => [...results].filter(([name]) => isOwn(name))), ...examples].map(
        ([, outcome]) => outcome,
      ),
    )
    if (seen) return seen
    if (own && target.settings.harness === false) return 'passed'
    const { offered } = featuresIn(crate)
    const optsOut = ({ isConditional, features }: CfgGate): boolean =>
      isConditional || !features.every((feature) => offered.has(feature))
    if (state.isFiltered || optsOut(gate) || (items.length > 0 && items.every(optsOut))) return 'skipped'
    // Cargo built it, and found that it holds nothing to run.
    const isEmpty = items.length === 0 && !hasFencedExample(text) && (own !== undefined || targets.has(DOCS))
    return isEmpty && (own?.size !== 0 || !/#!?\[cfg/.test(text) || target?.kind !== 'test') ? 'skipped' : undefined
  }
  return { command, onLine, read: () => (targets.size > 0 && !state.isTerse ? { outcomeOf } : undefined) }
}
