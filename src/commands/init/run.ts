import { existsSync } from 'node:fs'
import type { CodeTree } from '../../code/tree.js'
import { checkMap } from '../../features/map/check/check.js'
import { readMap } from '../../features/map/format/authored.js'
import { firstFiles, type FirstFile } from '../../features/map/sync/first-files.js'
import { RepoContextError } from '../../output/errors.js'
import { isError, located } from '../../output/problems.js'
import type { Outcome } from '../../output/receipt.js'
import { writeFiles } from '../../repo/files/write-files.js'
import { git, nulSeparated } from '../../repo/git/git.js'
import type { Repository } from '../../repo/repository.js'
import type { Call } from '../shared/command.js'
import { oneLine } from '../shared/style.js'
import type { InitData, InitInput } from './command.js'

type Result = Outcome<InitData>

export async function run(call: Call<Result>, { ci, force }: InitInput): Promise<Result> {
  const { repository, session, spell, onProgress } = call
  const files = await firstFiles(call.tree, {
    withWorkflow: ci !== undefined,
    replaces: force === true,
  })
  const kept = force ? [] : files.filter(({ target }) => existsSync(target))
  const fresh = files.filter((file) => !kept.includes(file))
  const pathsOf = (some: FirstFile[]): string[] => some.map(({ path }) => path)
  const warnings = kept.flatMap(({ warning }) => warning ?? [])
  if (fresh.length === 0) {
    const hint = warnings[0] ?? `\`${spell('map', 'sync')}\` brings the map up to date. --force replaces the files.`
    throw new RepoContextError('exists', `${pathsOf(kept).join(' and ')} exist already.`, hint)
  }
  writeFiles(new Map(fresh.map(({ target, content }) => [target, content])))
  return {
    status: 'ok',
    data: { written: pathsOf(fresh), kept: pathsOf(kept) },
    warnings: [
      ...warnings,
      ...(await ignoredByGit(repository, pathsOf(fresh))),
      ...(await session.read(repository, doubtsAbout, { onProgress })),
    ],
  }
}

/** Warns of a workflow that git ignores. `doubtsAbout` does that for the map. */
async function ignoredByGit({ root, workTree }: Repository, written: readonly string[]): Promise<string[]> {
  const paths = written.filter((path) => path.includes('.github/'))
  if (!workTree || paths.length === 0) return []
  const ignored = await git(root, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...paths])
  return nulSeparated(ignored).map(
    (path) => `${path} is ignored by git, so CI will not see it. \`git add --force\` it.`,
  )
}

/** Markers, or a map that was kept, may fail the check; and a map that git ignores never reaches CI. */
async function doubtsAbout(tree: CodeTree): Promise<string[]> {
  const { repository } = tree
  const authored = readMap(repository)
  if (!authored) return []
  const indexed = await tree.indexed()
  const [error] = (await checkMap(repository, indexed, authored)).filter(isError)
  return [
    ...(error ? [`\`map check\` fails, first at ${located(error)}`] : []),
    ...(indexed.snapshot.listing.has(authored.file)
      ? []
      : [`${authored.file} is ignored by git, so CI will not see it. Set mapPath, or \`git add --force\` it.`]),
  ]
}

export function view({ data: { written, kept } }: Result): string {
  return [
    ...written.map((path) => `Wrote ${oneLine(path)}`),
    ...kept.map((path) => `Kept ${oneLine(path)}`),
    'Describe the domains in your own words and commit. `map sync` keeps the rest up to date.',
  ].join('\n')
}
