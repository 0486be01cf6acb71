import { execFileSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { LabelledTask } from './tasks.js'

export interface Folders {
  /** One clone per repository, as `owner+name` or `owner+name/repo`. */
  repos: string
  work: string
}

export const git = (folder: string, ...args: string[]): Buffer =>
  execFileSync('git', ['-C', folder, ...args], { maxBuffer: 2 ** 28 })

export function cloneOf(name: string, repos: string): string {
  const base = resolve(repos, name.replace('/', '+'))
  return existsSync(join(base, 'repo')) ? join(base, 'repo') : base
}

export function checkoutOf(task: LabelledTask, { work }: Folders): string {
  return resolve(work, 'checkouts', task.clone.replace('/', '+'))
}

/** The task's repository at its commit, with no later history in reach. */
export async function checkOut(task: LabelledTask, folders: Folders): Promise<string> {
  const checkout = checkoutOf(task, folders)
  if (!existsSync(checkout)) {
    git('.', 'init', '-q', checkout)
    const objects = git(
      cloneOf(task.clone, folders.repos),
      'rev-parse',
      '--path-format=absolute',
      '--git-path',
      'objects',
    )
    writeFileSync(join(checkout, '.git/objects/info/alternates'), objects)
  }
  git(checkout, 'checkout', '-q', '-f', '--detach', task.commit)
  // Files written in the last instant would be indexed as unsettled.
  await setTimeout(30)
  return checkout
}
