import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { OWN_FOLDER } from '../../../repo/cache/private-state.js'
import type { Repository } from '../../../repo/repository.js'
import type { OpenRecording } from './open.js'

/** From the root. Nothing in that folder counts as a change, and this part of it is ignored by git. */
export const USUAL_RECORDING = `${OWN_FOLDER}/local/tests.recording`

export function recordingFileOf({ root, startedIn }: Repository, given: string | undefined): string {
  return given === undefined ? join(root, USUAL_RECORDING) : resolve(startedIn, given)
}

/** The recording that was named, or else the usual one if it is there. */
export async function recordingFor(
  repository: Repository,
  given: string | undefined,
  args: readonly string[],
): Promise<{ recording?: OpenRecording; warnings: string[] }> {
  const file = recordingFileOf(repository, given)
  return given === undefined && !existsSync(file)
    ? { warnings: [] }
    : (await import('./open.js')).openRecording(repository, file, args)
}
