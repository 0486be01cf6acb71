import { withMapAndIndex, type Asker, type Mapped } from '../map/with-map.js'
import type { Discovery } from '../receipt/receipt.js'
import { sourceOf } from '../repo/snapshot.js'
import { readChangeSet, type ChangeRequest, type ChangeSet } from './change-set.js'
import { settingOf, type Setting } from './setting.js'
import { studyChange, type Study } from './study.js'

export interface Examined {
  mapped: Mapped
  change: ChangeSet
  setting: Setting
  study: Study
  /** The fields of the receipt that do not depend on the question. */
  common: Pick<Discovery<unknown>, 'source' | 'evidence'> & { warnings: string[] }
}

export function withChange<Result>(
  asker: Asker,
  request: ChangeRequest,
  use: (examined: Examined) => Result,
): Promise<Result> {
  const { repository } = asker
  return withMapAndIndex(asker, async (mapped, indexed) => {
    const { snapshot, history } = indexed
    const change = await readChangeSet(repository, snapshot, request)
    const setting = await settingOf(indexed, mapped.atlas, change.files, repository.config)
    const isSparse = [...snapshot.listing.leftOut.values()].includes('not_checked_out')
    const warnings = [
      ...change.warnings,
      ...mapped.warnings,
      ...indexed.warnings,
      ...(request.paths?.length === 0 && change.files.length === 0 ? ['The list of paths is empty.'] : []),
      ...(isSparse && change.files.length > 0
        ? ['Some files are not checked out, so their imports and tests are not seen.']
        : []),
    ]
    const evidence: Examined['common']['evidence'] = [
      'map',
      'imports',
      ...(history.count > 0 ? (['history'] as const) : []),
    ]
    const study = await studyChange(setting, change)
    return use({ mapped, change, setting, study, common: { source: sourceOf(snapshot), evidence, warnings } })
  })
}
