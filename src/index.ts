import type * as z from 'zod/mini'
import type { ImpactData, TestsData } from './change/data.js'
import { agentInstructionsCommand, type InstructionsData } from './commands/agent-instructions/command.js'
import { cacheCleanCommand, type cacheCleanInput, type CacheCleanData } from './commands/cache-clean/command.js'
import type { Command } from './commands/command.js'
import { contextCommand, type contextInput } from './commands/context/command.js'
import { execute } from './commands/execute.js'
import { impactCommand, type impactInput } from './commands/impact/command.js'
import { indexCommand, type IndexData } from './commands/index/command.js'
import { initCommand, type initInput, type InitData } from './commands/init/command.js'
import { inspectFileCommand, type inspectFileInput } from './commands/inspect-file/command.js'
import { mapCheckCommand, type mapCheckInput, type MapCheckData } from './commands/map-check/command.js'
import { mapDiagramCommand, type mapDiagramInput } from './commands/map-diagram/command.js'
import { mapInspectCommand, type mapInspectInput } from './commands/map-inspect/command.js'
import { mapSyncCommand, type mapSyncInput, type MapSyncData } from './commands/map-sync/command.js'
import { orientCommand, type orientInput } from './commands/orient/command.js'
import { readCommand, type readInput } from './commands/read/command.js'
import { searchCommand, type searchInput } from './commands/search/command.js'
import { skillInstallCommand, type skillInstallInput, type SkillInstallData } from './commands/skill-install/command.js'
import { skillPrintCommand, type skillPrintInput, type SkillPrintData } from './commands/skill-print/command.js'
import { testAffectedCommand, type testAffectedInput } from './commands/test-affected/command.js'
import { whereCommand, type whereInput } from './commands/where/command.js'
import type { ContextData } from './context/data.js'
import type { DomainData } from './explore/domain-report.js'
import type { FileData } from './explore/file-report.js'
import type { OrientData } from './explore/orientation.js'
import type { WhereData } from './explore/where.js'
import type { Diagram } from './map/diagram.js'
import type { ReadData } from './read/reading.js'
import type { Discovery, Outcome, Receipt } from './receipt/receipt.js'
import { findRoot, realFolder } from './repo/root.js'
import type { SearchData } from './search/select.js'

/** A repository to ask. It holds no state: every call sees the tree and the config as they are then. */
export interface RepoContext {
  readonly root: string
}

export type ContextOptions = Omit<z.input<typeof contextInput>, 'task'>
export type SearchOptions = Omit<z.input<typeof searchInput>, 'text'>
export type ReadOptions = Omit<z.input<typeof readInput>, 'ref'>
export type OrientOptions = z.input<typeof orientInput>
export type WhereOptions = Omit<z.input<typeof whereInput>, 'concept'>
export type InspectFileOptions = Omit<z.input<typeof inspectFileInput>, 'path'>
export type ImpactOptions = Omit<z.input<typeof impactInput>, 'stdin'>
export type TestAffectedOptions = Omit<z.input<typeof testAffectedInput>, 'stdin' | 'run'>
export type MapInspectOptions = Omit<z.input<typeof mapInspectInput>, 'domain'>
export type MapDiagramOptions = z.input<typeof mapDiagramInput>
export type MapCheckOptions = Omit<z.input<typeof mapCheckInput>, 'format'>
export type MapSyncOptions = z.input<typeof mapSyncInput>
export type InitOptions = z.input<typeof initInput>
export type SkillPrintOptions = z.input<typeof skillPrintInput>
export type SkillInstallOptions = z.input<typeof skillInstallInput>
export type CacheCleanOptions = z.input<typeof cacheCleanInput>

export type ContextReceipt = Receipt<Discovery<ContextData>>
export type SearchReceipt = Receipt<Discovery<SearchData>>
export type ReadReceipt = Receipt<Outcome<ReadData>>
export type OrientReceipt = Receipt<Discovery<OrientData>>
export type WhereReceipt = Receipt<Discovery<WhereData>>
export type InspectFileReceipt = Receipt<Discovery<FileData>>
export type ImpactReceipt = Receipt<Discovery<ImpactData>>
export type TestAffectedReceipt = Receipt<Discovery<TestsData>>
export type MapInspectReceipt = Receipt<Outcome<DomainData>>
export type MapDiagramReceipt = Receipt<Outcome<Diagram>>
export type MapCheckReceipt = Receipt<Outcome<MapCheckData>>
export type MapSyncReceipt = Receipt<Outcome<MapSyncData>>
export type InitReceipt = Receipt<Outcome<InitData>>
export type AgentInstructionsReceipt = Receipt<Outcome<InstructionsData>>
export type SkillPrintReceipt = Receipt<Outcome<SkillPrintData>>
export type SkillInstallReceipt = Receipt<Outcome<SkillInstallData>>
export type IndexReceipt = Receipt<Outcome<IndexData>>
export type CacheCleanReceipt = Receipt<Outcome<CacheCleanData>>

/**
 * Finds the root around a folder, as the command line does without `--root`. It throws if the folder does not exist.
 * The other functions never throw: they report a failure in their receipt.
 */
export function loadRepoContext(folder = '.'): RepoContext {
  return { root: findRoot(realFolder(folder)) }
}

/** `context`: the best source windows for a task that fit the budget. With `focus` or `stage` the task may be empty. */
export function findContext(context: RepoContext, task: string, options?: ContextOptions): Promise<ContextReceipt> {
  return receiptOf(contextCommand, context, { ...options, task })
}

/** `search`: lines that hold a text, each with its symbol and its kind. */
export function searchRepository(context: RepoContext, text: string, options?: SearchOptions): Promise<SearchReceipt> {
  return receiptOf(searchCommand, context, { ...options, text })
}

/** `read`: a file, a range, a symbol, a section or a commit. */
export function readRef(context: RepoContext, ref: string, options?: ReadOptions): Promise<ReadReceipt> {
  return receiptOf(readCommand, context, { ...options, ref })
}

/** `orient`: what the parts of the repository are, its stack and its commands. */
export function orientRepository(context: RepoContext, options?: OrientOptions): Promise<OrientReceipt> {
  return receiptOf(orientCommand, context, { ...options })
}

/** `where`: a concept in the map, then as definitions and files. */
export function whereRepositoryConcept(
  context: RepoContext,
  concept: string,
  options?: WhereOptions,
): Promise<WhereReceipt> {
  return receiptOf(whereCommand, context, { ...options, concept })
}

/** `inspect file`: a file's place in the map, its outline, imports, importers and tests. */
export function inspectFile(
  context: RepoContext,
  path: string,
  options?: InspectFileOptions,
): Promise<InspectFileReceipt> {
  return receiptOf(inspectFileCommand, context, { ...options, path })
}

/** `impact`: the workspaces and files that a change affects. By default the change is what is not committed. */
export function findImpact(context: RepoContext, options?: ImpactOptions): Promise<ImpactReceipt> {
  return receiptOf(impactCommand, context, { ...options })
}

/** `test affected`: the tests that a change may break, and the commands for them. It runs none. */
export function findAffectedTests(context: RepoContext, options?: TestAffectedOptions): Promise<TestAffectedReceipt> {
  return receiptOf(testAffectedCommand, context, { ...options })
}

/** `map inspect`: all that the map and the markers have on a domain. */
export function inspectDomain(
  context: RepoContext,
  domain: string,
  options?: MapInspectOptions,
): Promise<MapInspectReceipt> {
  return receiptOf(mapInspectCommand, context, { ...options, domain })
}

/** `map diagram`: the map as Mermaid. */
export function diagramMap(context: RepoContext, options?: MapDiagramOptions): Promise<MapDiagramReceipt> {
  return receiptOf(mapDiagramCommand, context, { ...options })
}

/** `map check`: `data.problems` is there whether the map passes or is `invalid`. */
export function checkMap(context: RepoContext, options?: MapCheckOptions): Promise<MapCheckReceipt> {
  return receiptOf(mapCheckCommand, context, { ...options })
}

/** `map sync`: edits the map to match the tree. */
export function syncMap(context: RepoContext, options?: MapSyncOptions): Promise<MapSyncReceipt> {
  return receiptOf(mapSyncCommand, context, { ...options })
}

/** `init`: writes a config and a map. */
export function initRepository(context: RepoContext, options?: InitOptions): Promise<InitReceipt> {
  return receiptOf(initCommand, context, { ...options })
}

/** `agent instructions`: the workflow for a coding agent, as Markdown. */
export function agentInstructions(context: RepoContext): Promise<AgentInstructionsReceipt> {
  return receiptOf(agentInstructionsCommand, context, {})
}

/** `skill print`: the text of the agent skill. */
export function printSkill(context: RepoContext, options?: SkillPrintOptions): Promise<SkillPrintReceipt> {
  return receiptOf(skillPrintCommand, context, { ...options })
}

/** `skill install`: writes the agent skill. */
export function installSkill(context: RepoContext, options?: SkillInstallOptions): Promise<SkillInstallReceipt> {
  return receiptOf(skillInstallCommand, context, { ...options })
}

/** `index`: builds the index ahead of time, and reports what is left out. */
export function buildIndex(context: RepoContext): Promise<IndexReceipt> {
  return receiptOf(indexCommand, context, {})
}

/** `cache clean` */
export function cleanCache(context: RepoContext, options?: CacheCleanOptions): Promise<CacheCleanReceipt> {
  return receiptOf(cacheCleanCommand, context, { ...options })
}

async function receiptOf<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
  command: Command<Input, Result>,
  { root }: RepoContext,
  input: object,
): Promise<Receipt<Result>> {
  const rootArguments = root === findRoot(process.cwd()) ? [] : ['--root', root]
  return (await execute(command, input, { root, invocation: 'repo-context', rootArguments })).receipt
}
