import { memoised } from '../../../util/collections.js'
import { parentOf, upwardFrom } from '../../../util/paths.js'
import type { LinkBuilder, TestCandidate } from '../../shared/links.js'
import { Claim } from './scopes.js'
import type { ScopedCall, TestSetups } from './setups.js'
import { statedToolFinder } from './stated-tool.js'
import { isForCypress } from './tools.js'
import { namingScriptFinder } from './whole-script.js'

const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/
const USUAL_NAME = /\.(?:test|spec)\.[cm]?[jt]sx?$/
const TEST_NAME = /[._-](?:tests?|spec|cy|e2e|e2e-spec|test-d|typetest)\.[cm]?[jt]sx?$/

/** Tells whether a runner would run a file: by the runners' own configs, else by its name and what it declares. */
export function runnableFinder(graph: LinkBuilder, setups: TestSetups): (file: TestCandidate) => boolean {
  const statedBy = statedToolFinder({
    importsOf: (path) => graph.writtenImportsOf(path),
    importedBy: (path) => graph.importsOf(path).flatMap(({ targets }) => targets),
  })
  /** Whether a runner's list declares no suite, and has only files that load the real tests. */
  const isDriven = memoised(({ tool, command, claimOn }: ScopedCall) => {
    const listed = tool.takesAnyFile ? graph.under(command.folder).filter((path) => claimOn(path) === Claim.yes) : []
    return listed.length > 0 && !listed.some((path) => graph.hintsOf(path).traits.includes('suite'))
  })
  const namingScript = namingScriptFinder(setups)
  return (file) => {
    const { path, role, isImported, isHelper, has } = file
    if (has('inline') && role === 'source') return true
    if (!SCRIPT.test(path)) return false
    const calls = setups.above(parentOf(path)).flatMap((script) => script.calls)
    const claims = calls.map((call) => ({ call, tool: call.tool, claim: call.claimOn(path) }))
    if (claims.some(({ tool, claim }) => tool.isStrict && claim === Claim.yes)) return true
    const isTaken = claims.some(({ claim }) => claim >= Claim.likely)
    // The index looks for cases only where a path speaks of tests.
    const isNoProduct = (): boolean =>
      role !== 'source' || /^(?:describe|it|suite|\w{0,20}(?:test|spec))[.(]/im.test(graph.files.text(path) ?? '')
    if (isTaken && (has('suite') || (!isImported && !isHelper && !has('hooks') && isNoProduct()))) return true
    // Beside a runner that does not take it, a file needs more than to do something when it is run.
    const isNamedByScript = (): boolean =>
      upwardFrom(parentOf(path)).some((folder) => namingScript(folder, path) !== undefined)
    const mayBeProgram = (): boolean => calls.length === 0 || isNamedByScript()
    if (!isImported && /^tests?[._-]/.test(file.name) && isNamedByScript()) return true
    if (!looksLikeTest(file, mayBeProgram)) return false
    // A config rules a file out only if no other runner may take it.
    const stated = statedBy(path)
    const own = claims.filter(({ tool }) => !stated || tool === stated)
    const isRuledOut = own.length > 0 && own.every(({ call, claim }) => claim === Claim.no && !isDriven(call))
    return !isRuledOut || (!stated && setups.hasUnknownRunner(parentOf(path))) || isForCypress(path)
  }
}

function looksLikeTest(
  { name, role, isAmongTests, isImported, isHelper, has }: TestCandidate,
  mayBeProgram: () => boolean,
): boolean {
  if (USUAL_NAME.test(name)) return true
  if (TEST_NAME.test(name))
    return has('cases') || (isAmongTests && !isImported && (name.includes('.test-d.') || mayBeProgram()))
  if (role !== 'test') return false
  if (has('suite')) return true
  return (
    !isImported &&
    ((has('cases') && !/^(?:utils?|helpers?)\./.test(name)) ||
      (!isHelper && !has('hooks') && (/^tests?[._-]/.test(name) || has('runs')) && mayBeProgram()))
  )
}
