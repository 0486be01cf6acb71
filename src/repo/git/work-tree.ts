import { relative, sep } from 'node:path'
import { RepoContextError } from '../../output/errors.js'
import { findWorkTreeTop, type GitFolders } from '../location/root.js'
import { gitFailure, INSTALL_GIT, nulSeparated, tryGit } from './git.js'

/** What git knows about a folder of a work tree. */
export interface WorkTree extends GitFolders {
  folder: string
  shallow: boolean
  sparse: boolean
  /** The commit that is checked out. Null before the first. */
  head: string | null
  /** Settings that keep `status` and `diff` from running the configured clean filters. */
  withoutFilters: string[]
  /** A folder's time changes with its entries, unless the user has ruled that out with `core.untrackedCache=false`. */
  folderTimes: boolean
}

const ABSOLUTE = '--path-format=absolute'
const FACTS = ['--show-toplevel', '--git-dir', '--git-common-dir', '--is-shallow-repository']

/** Asks git about a folder. Undefined for one that is in no repository. */
export async function openWorkTree(folder: string): Promise<WorkTree | undefined> {
  if (findWorkTreeTop(folder) === undefined) return undefined
  const [facts, config] = await Promise.all([
    tryGit(folder, ['rev-parse', ABSOLUTE, ...FACTS, '--verify', '-q', 'HEAD']),
    tryGit(folder, ['config', '-z', '--get-regexp', '^filter\\.|^core\\.(untrackedcache|sparsecheckout)$']),
  ])
  const [top, gitDir, commonDir, shallow, head] = facts.stdout.toString().split('\n')
  // A git that does not know an option prints it back.
  if (top === ABSOLUTE)
    throw new RepoContextError('git_failed', 'This git is older than 2.31, the least that is needed.', INSTALL_GIT)
  if (!top || !gitDir || !commonDir) {
    // A stray `.git` folder makes no repository, but a `.git` file that points nowhere is a broken one.
    if (facts.stderr.includes('not a git repository (or any')) return undefined
    throw gitFailure('rev-parse', facts)
  }
  const settings = new Map(
    nulSeparated(config.stdout.toString()).map((entry) => entry.split('\n', 2) as [string, string | undefined]),
  )
  const filters = [...settings.keys()].filter((key) => key.startsWith('filter.'))
  const drivers = new Set(filters.map((key) => key.slice(0, key.lastIndexOf('.'))))
  const below = relative(top, folder).replaceAll(sep, '/')
  return {
    folder,
    prefix: below && `${below}/`,
    gitDir,
    commonDir,
    shallow: shallow === 'true',
    sparse: settings.has('core.sparsecheckout'),
    head: facts.code === 0 && head ? head : null,
    withoutFilters: [...drivers].flatMap((driver) => [
      `${driver}.clean=`,
      `${driver}.process=`,
      `${driver}.required=false`,
    ]),
    folderTimes: !/^(?:false|no|off|0)$/i.test(settings.get('core.untrackedcache') ?? ''),
  }
}
