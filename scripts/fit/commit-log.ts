import { cloneOf, git } from './checkout.js'

export interface PastCommit {
  sha: string
  parent: string
  /** Without what gives the answer away or names people: a prefix such as `docs:`, trailers, pull request numbers. */
  message: string
  changes: { state: string; path: string }[]
}

const PREFIX = /^(?:\[[\w ,/-]{1,30}\]:? *|[\w-]{1,20}(?:\([^)]{0,40}\))?!?: +|(?:Fixed|Refs) #\d+.{0,30}? -- )+/
const TRAILER = /^[\w-]+-(?:by|id): .*$/gim
const NUMBER = / *\(#\d+\)/g
const BY_A_MACHINE = /\[bot\]|^(?:renovate|dependabot|greenkeeper)/i

/** The latest commits that people made, without merges. */
export function pastCommits(repo: string, repos: string, count: number): PastCommit[] {
  const format = '--format=%x01%H%x00%P%x00%an%x00%B%x00'
  const log = git(cloneOf(repo, repos), 'log', '--no-merges', '--no-renames', '--name-status', `-${count}`, format)
  return log
    .toString()
    .split('\x01')
    .slice(1)
    .flatMap((record) => {
      const [sha, parent, author, body, paths = ''] = record.split('\0') as [string, string, string, string, string?]
      const message = body.replace(PREFIX, '').replace(TRAILER, '').replace(NUMBER, '').trim()
      const changes = paths.split('\n').flatMap((line) => (line ? { state: line[0]!, path: line.slice(2) } : []))
      return parent && message && !BY_A_MACHINE.test(author) ? { sha, parent, message, changes } : []
    })
}
