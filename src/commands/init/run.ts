import { existsSync } from 'node:fs'
import type { Repository } from '../../config/repository.js'
import type { Progress } from '../../indexing/refresh.js'
import { withIndex } from '../../indexing/with-index.js'
import { readMap } from '../../map/authored.js'
import { checkMap } from '../../map/check/check.js'
import { RepoContextError } from '../../receipt/errors.js'
import { isError, located } from '../../receipt/problems.js'
import type { Outcome } from '../../receipt/receipt.js'
import { git, nulSeparated } from '../../repo/git.js'
import { writeFiles } from '../../repo/write-files.js'
import { firstFiles, type FirstFile } from '../../upkeep/first-files.js'
import type { Call } from '../command.js'
import { oneLine } from '../style.js'
import type { InitData, InitInput } from './command.js'

type Result = Outcome<InitData>

export async function run({ repository, spell, onProgress }: Call<Result>, { ci, force }: InitInput): Promise<Result> {
  const files = await firstFiles(repository, await repository.look().snapshot, {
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
      ...(await doubtsAbout(repository, onProgress)),
    ],
  }
}

/** The map is left to `doubtsAbout`. */
async function ignoredByGit({ root, workTree }: Repository, written: readonly string[]): Promise<string[]> {
  const paths = written.filter((path) => path.includes('.github/'))
  if (!workTree || paths.length === 0) return []
  const ignored = await git(root, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...paths])
  return nulSeparated(ignored).map(
    (path) => `${path} is ignored by git, so CI will not see it. \`git add --force\` it.`,
  )
}

/** Markers, or a map that was kept, may fail the check; and a map that git ignores never reaches CI. */
async function doubtsAbout(repository: Repository, onProgress: Progress | undefined): Promise<string[]> {
  const authored = readMap(repository)
  if (!authored) return []
  return withIndex(
    repository.look(),
    async (indexed) => {
      const [error] = (await checkMap(repository, indexed, authored)).filter(isError)
      return [
        ...(error ? [`\`map check\` fails, first at ${located(error)}`] : []),
        ...(indexed.snapshot.listing.has(authored.file)
          ? []
          : [`${authored.file} is ignored by git, so CI will not see it. Set mapPath, or \`git add --force\` it.`]),
      ]
    },
    onProgress,
  )
}

export function view({ data: { written, kept } }: Result): string {
  return [
    ...written.map((path) => `Wrote ${oneLine(path)}`),
    ...kept.map((path) => `Kept ${oneLine(path)}`),
    'Describe the domains in your own words and commit. `map sync` keeps the rest up to date.',
  ].join('\n')
}
