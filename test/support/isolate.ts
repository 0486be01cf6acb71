import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'

const INHERITED = /^(?:GIT_|npm_|XDG_|RIPGREP_|NO_COLOR$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)/i

const GIT_CONFIG = `[user]
name = Test
email = test@example.com
[init]
defaultBranch = main
templateDir = ~/git-template
[gc]
auto = 0
[maintenance]
auto = false
[protocol "file"]
allow = always
`

/** Gives the run a home and a scratch folder of its own, so that the user's git config and caches play no part. */
export default function isolate() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'repo-context-test-')))
  const home = join(scratch, 'home')
  // Git's own template has a dozen sample hooks, to be copied into thousands of repositories.
  for (const folder of ['hooks', 'info']) mkdirSync(join(home, 'git-template', folder), { recursive: true })
  writeFileSync(join(home, '.gitconfig'), GIT_CONFIG)
  for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name]
  Object.assign(process.env, {
    TEST_SCRATCH: scratch,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    // The tests share one daemon, which leaves soon after them.
    GRADLE_OPTS: `${process.env.GRADLE_OPTS ?? ''} -Dorg.gradle.daemon.idletimeout=20000`,
    HOME: home,
    USERPROFILE: home,
    XDG_CACHE_HOME: join(home, '.cache'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: '2024-01-02T03:04:05Z',
    GIT_COMMITTER_DATE: '2024-01-02T03:04:05Z',
  })
  return () => rm(scratch, { recursive: true, force: true })
}
