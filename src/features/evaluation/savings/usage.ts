import { RepoContextError } from '../../../output/errors.js'
import type { Savings } from '../../../output/receipt.js'
import { OWN_FOLDER } from '../../../repo/cache/private-state.js'
import type { Repository } from '../../../repo/repository.js'
import { Journal } from '../shared/journal.js'
import { recordFile } from '../shared/record-files.js'

const USUAL_PATH = `${OWN_FOLDER}/usage.jsonl`

type RecordUsage = (command: string, status: string, savings: Savings) => void

/** Where the file cannot be written, the call gets a warning and is answered all the same. */
export function usageRecorder(repository: Repository): RecordUsage | undefined {
  const path = repository.config.usage?.artifactPath ?? USUAL_PATH
  try {
    const journal = new Journal(recordFile(repository, path), path, 'command')
    journal.append()
    return (command, status, savings) => {
      const record = { version: 1, recordedAt: new Date().toISOString(), command, status, ...savings }
      journal.append(record)
    }
  } catch (error) {
    if (!(error instanceof RepoContextError)) throw error
    repository.warnings.unshift(`Usage is not recorded: ${error.message}`)
    return undefined
  }
}
