import { readdirSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { systemCodeOf } from '../../util/errors.js'

/** For when the id of the process that left a file has gone to another. */
const ABANDONED_AFTER_MS = 10 * 60_000

/** Users' folders are cleared too, so nobody else's file may have such a name. */
const TEMPORARY = /\.repo-context-(\d{1,10})-[a-z\d]{0,20}\.tmp$/

/** A name to write `file` under until it is whole. */
export function temporaryBeside(file: string): string {
  const mark = `${process.pid}-${Math.random().toString(36).slice(2)}`
  return join(dirname(file), `.${basename(file).slice(0, 40)}.repo-context-${mark}.tmp`)
}

/** Removes the temporary files that killed processes left in a folder, as far as it can. */
export function removeAbandoned(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [file, writer] = [join(folder, name), TEMPORARY.exec(name)?.[1]]
      if (writer !== undefined && isAbandoned(file, Number(writer))) rmSync(file, { force: true })
    }
  } catch {
    return
  }
}

/** A writer in another container looks dead from here. Its rename then fails, which damages nothing. */
function isAbandoned(file: string, writer: number): boolean {
  try {
    process.kill(writer, 0)
  } catch (error) {
    if (systemCodeOf(error) === 'ESRCH') return true
  }
  return (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) < Date.now() - ABANDONED_AFTER_MS
}
