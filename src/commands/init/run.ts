import { existsSync } from 'node:fs'
import { RepoContextError } from '../../receipt/errors.js'
import type { Outcome } from '../../receipt/receipt.js'
import { writeFiles } from '../../repo/write-files.js'
import { firstFiles, type FirstFile } from '../../upkeep/first-files.js'
import type { Call } from '../command.js'
import { oneLine } from '../style.js'
import type { InitData, InitInput } from './command.js'

type Result = Outcome<InitData>

export async function run({ repository, spell }: Call<Result>, { ci, force }: InitInput): Promise<Result> {
  const files = await firstFiles(repository, await repository.look().snapshot, ci !== undefined)
  const kept = force ? [] : files.filter(({ target }) => existsSync(target))
  const fresh = files.filter((file) => !kept.includes(file))
  const pathsOf = (some: FirstFile[]): string[] => some.map(({ path }) => path)
  if (fresh.length === 0) {
    const hint = `\`${spell('map', 'sync')}\` brings the map up to date. --force replaces the files.`
    throw new RepoContextError('exists', `${pathsOf(kept).join(' and ')} exist already.`, hint)
  }
  writeFiles(new Map(fresh.map(({ target, text }) => [target, text])))
  return {
    status: 'ok',
    data: { written: pathsOf(fresh), kept: pathsOf(kept) },
    warnings: fresh.flatMap(({ warning }) => warning ?? []),
  }
}

export function view({ data: { written, kept } }: Result): string {
  return [
    ...written.map((path) => `Wrote ${oneLine(path)}`),
    ...kept.map((path) => `Kept ${oneLine(path)}`),
    'Describe the domains in your own words and commit. `map sync` keeps the rest up to date.',
  ].join('\n')
}
