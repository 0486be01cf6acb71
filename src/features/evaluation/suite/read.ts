import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { RepoContextError } from '../../../output/errors.js'
import { InvalidError, isError, located, type Problem } from '../../../output/problems.js'
import { taskTextOf } from '../../../ranking/task/text.js'
import { readDocumentFile } from '../../../repo/config/document-file.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { errorAt } from '../../../repo/config/problems.js'
import { nameOf } from '../../../repo/config/validate.js'
import { hintForMissingCommit, shaOf } from '../../../repo/git/commits.js'
import { inOrderOfTime } from '../../../repo/git/edits.js'
import { projectAround, realTarget } from '../../../repo/location/root.js'
import { maskText } from '../../../repo/redaction/mask.js'
import { Repository } from '../../../repo/repository.js'
import { stringOf, tableAt } from '../../../util/loose-values.js'
import { clipLine } from '../../../util/text.js'
import { USUAL_BUDGET } from '../../context/data.js'
import type { Case } from '../shared/cases.js'
import { faultsOf, pathMeant, repeatedIds, type Fault } from './check-case.js'
import { suiteSchema, type WrittenCase, type WrittenSuite, type WrittenTarget } from './schema.js'

export interface SuiteTarget {
  id: string
  repository: Repository
  /** Those of the work tree first, then by revision from the newest: each index is then close to the one before. */
  cases: Case[]
  /** The earliest revision that a case names, with its time in seconds. */
  earliest?: { commit: string; time: number }
}

export interface Suite {
  /** The suite's absolute path. */
  file: string
  targets: SuiteTarget[]
  warnings: string[]
}

/** Throws with everything that is wrong, before any case is run. */
export async function readSuite(repository: Repository, given: string): Promise<Suite> {
  const file = locate(repository, given)
  const { value, written, problems, placeOf } = readDocumentFile(
    dirname(file),
    basename(file),
    suiteSchema,
    'schema/suite.json',
  )
  const named = (problem: Problem): Problem => ({
    ...problem,
    file: given,
    message: withCaseId(problem.message, written),
  })
  const opened = value && (await openTargets(value, (target) => folderOf(repository, file, target)))
  const all = [
    ...problems,
    ...(opened?.faults ?? []).map(({ at, wrong, fix }) =>
      errorAt('schema', placeOf(at), `${nameOf(at)} ${wrong}`, fix),
    ),
  ].map(named)
  if (!opened || all.some(isError)) throw new InvalidError('invalid_suite', all, `Correct ${given}; no case was run.`)
  return { file, targets: opened.targets, warnings: all.map(located) }
}

function locate({ root, startedIn }: Repository, given: string): string {
  const file = [startedIn, root]
    .map((folder) => resolve(folder, given))
    .find((path) => existsSync(path) && statSync(path).isFile())
  if (file !== undefined) return realTarget(file)
  const hint = 'Name a JSON file. `bench history --save-suite FILE` makes one from your commits.'
  throw new RepoContextError('not_found', `--suite ${given} is no file.`, hint)
}

/** From the suite's folder, unless more of the cases' files are found from the root: people write `.` for either. */
function folderOf({ root }: Repository, suiteFile: string, target: WrittenTarget): string | undefined {
  const named = target.cases.flatMap((one) => [one.expectedPaths ?? [], one.forbiddenPaths ?? []].flat())
  const fitOf = (folder: string): number =>
    2 * named.filter((path) => existsSync(join(folder, path))).length + Number(projectAround(folder) !== undefined)
  return [dirname(suiteFile), root]
    .map((folder) => resolve(folder, target.root))
    .filter((folder) => existsSync(folder) && statSync(folder).isDirectory())
    .sort((a, b) => fitOf(b) - fitOf(a))[0]
}

async function openTargets(
  suite: WrittenSuite,
  folderFor: (target: WrittenTarget) => string | undefined,
): Promise<{ targets: SuiteTarget[]; faults: Fault[] }> {
  const targets: SuiteTarget[] = []
  const faults: Fault[] = []
  const report = (under: JsonPath, found: Fault[]): void => {
    for (const fault of found) faults.push({ ...fault, at: [...under, ...fault.at] })
  }
  report(['targets'], repeatedIds(suite.targets))
  for (const [position, target] of suite.targets.entries()) {
    const { id, cases: written } = target
    const at = ['targets', position]
    report([...at, 'cases'], repeatedIds(written))
    written.forEach((one, number) => report([...at, 'cases', number], faultsOf(one)))
    const folder = folderFor(target)
    if (folder === undefined) {
      report(at, [{ at: ['root'], wrong: 'is no folder', fix: "Write it relative to the suite's file." }])
      continue
    }
    const repository = await Repository.open(folder)
    const { workTree } = repository
    const shas = new Map<string | undefined, string | undefined>()
    for (const [number, { commit }] of written.entries()) {
      if (commit === undefined) continue
      if (!shas.has(commit))
        shas.set(commit, workTree && !commit.includes('\0') ? await shaOf(workTree, commit) : undefined)
      const fix = hintForMissingCommit(workTree)
      if (!shas.get(commit))
        report(at, [{ at: ['cases', number, 'commit'], wrong: 'names no commit of its target', fix }])
    }
    const cases: Case[] = []
    for (const one of written) cases.push(await caseOf(repository, one, shas.get(one.commit)))
    targets.push({ id: maskText(id).toWellFormed(), repository, ...(await ordered(repository, cases)) })
  }
  return { targets, faults }
}

async function caseOf(repository: Repository, one: WrittenCase, commit: string | undefined): Promise<Case> {
  const paths = async (written: string[] = []): Promise<string[]> => {
    const meant = new Set<string>()
    for (const path of written) meant.add(await pathMeant(repository, path.toWellFormed(), commit))
    return [...meant]
  }
  return {
    id: maskText(one.id).toWellFormed(),
    kind: one.kind,
    query: taskTextOf(one.query),
    budget: one.budget ?? USUAL_BUDGET,
    expectedPaths: await paths(one.expectedPaths),
    expectedTests: await paths(one.expectedTests),
    forbiddenPaths: one.forbiddenPaths ?? [],
    commit,
  }
}

async function ordered({ workTree }: Repository, cases: Case[]): Promise<Pick<SuiteTarget, 'cases' | 'earliest'>> {
  const commits = cases.flatMap(({ commit }) => commit ?? [])
  const times = workTree ? [...(await inOrderOfTime(workTree, commits))] : []
  const positions = new Map<string | undefined, number>(times.map(([commit], at) => [commit, at]))
  const positionOf = ({ commit }: Case): number => positions.get(commit) ?? times.length
  return {
    cases: cases.toSorted((a, b) => positionOf(b) - positionOf(a)),
    earliest: times[0] && { commit: times[0][0], time: times[0][1] },
  }
}

/** People know a case by its id, and not by its position. */
function withCaseId(message: string, written: unknown): string {
  const [, target, position] = /targets\[(\d+)\]\.cases\[(\d+)\]/.exec(message) ?? []
  const entryOf = (parent: unknown, key: string, at: string | undefined): unknown => {
    const list = tableAt(parent)[key]
    return Array.isArray(list) ? list[Number(at)] : undefined
  }
  const id = stringOf(tableAt(entryOf(entryOf(written, 'targets', target), 'cases', position)).id)
  return id ? `case ${maskText(clipLine(id, 80)).toWellFormed()}: ${message}` : message
}
