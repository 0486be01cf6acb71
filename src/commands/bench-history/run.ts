import { existsSync } from 'node:fs'
import { dirname, relative, resolve, sep } from 'node:path'
import type { Case } from '../../features/evaluation/shared/cases.js'
import { commitCases } from '../../features/evaluation/shared/commit-cases.js'
import { Revisions } from '../../features/evaluation/shared/revisions.js'
import type { HistoryData } from '../../features/evaluation/suite/data.js'
import { observeSuite } from '../../features/evaluation/suite/observe.js'
import type { WrittenSuite } from '../../features/evaluation/suite/schema.js'
import { summarise } from '../../features/evaluation/suite/summary.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { createFile } from '../../repo/files/write-files.js'
import { missingHistory, requireGit } from '../../repo/git/commits.js'
import { realTarget, shownPath } from '../../repo/location/root.js'
import type { Repository } from '../../repo/repository.js'
import { listedUpTo } from '../bench-suite/listed.js'
import { view as viewOfSuite } from '../bench-suite/view.js'
import type { Call } from '../shared/command.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { BenchHistoryInput } from './command.js'

type Result = Outcome<HistoryData>

const TARGET = 'history'

export async function run({ repository, onProgress, render }: Call<Result>, input: BenchHistoryInput): Promise<Result> {
  const workTree = requireGit(repository.workTree, 'bench history')
  const file = input.saveSuite && realTarget(resolve(repository.startedIn, input.saveSuite))
  if (file && existsSync(file)) throw taken(file)
  const revisions = new Revisions(repository, { onProgress })
  const { cases, passedOver } = await revisions.at(undefined, (space) => commitCases(space, input.commits))
  const { observations, warnings } = await observeSuite({ targets: [{ id: TARGET, repository, cases }] }, onProgress)
  const suite = file && cases.length > 0 ? saveSuite(repository, file, cases) : undefined
  const whole: Result = {
    status: cases.length > 0 ? 'ok' : 'empty',
    data: { ...summarise(observations), passedOver, ...(suite && { suite }) },
    warnings: [
      ...(cases.length < input.commits ? missingHistory(workTree) : []),
      ...new Set([...revisions.warnings, ...warnings]),
    ],
  }
  return listedUpTo(input.limit, whole, render)
}

function saveSuite(repository: Repository, file: string, cases: readonly Case[]): string {
  const root = relative(dirname(file), repository.root).replaceAll(sep, '/') || '.'
  const written = cases.map(({ id, kind, query, budget, expectedPaths, commit }) => ({
    id,
    kind,
    query,
    budget,
    expectedPaths,
    commit,
  }))
  const suite: WrittenSuite = { version: 1, targets: [{ id: TARGET, root, cases: written }] }
  if (createFile(file, `${JSON.stringify(suite, null, 2)}\n`)) return shownPath(repository.root, file)
  throw taken(file)
}

function taken(file: string): RepoContextError {
  return new RepoContextError('exists', `--save-suite ${file} exists already.`, 'Remove it, or name another file.')
}

export function view(result: Result, style: Style): string {
  const { cases, passedOver, suite } = result.data
  const others = `${counted(passedOver, 'commit')} made no case: a chore, a bare or repeated subject, too many files, or only new ones.`
  if (cases === 0) return `There is no commit to measure with. ${passedOver > 0 ? others : ''}`.trim()
  return [
    `${counted(cases, 'recent commit')}: each subject was searched at its parent, for the files that the commit changed.`,
    ...(passedOver > 0 ? [style.colors.dim(others)] : []),
    ...(suite ? [style.colors.dim(`The cases are in ${oneLine(suite)}.`)] : []),
    '',
    viewOfSuite(result, style),
  ].join('\n')
}
