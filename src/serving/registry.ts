import { basename } from 'node:path'
import { indexCommand } from '../commands/index/command.js'
import { clipLine } from '../receipt/clip.js'
import { RepoContextError } from '../receipt/errors.js'
import { didYouMean } from '../receipt/suggest.js'
import { projectAround, realFolder } from '../repo/root.js'
import { Served } from './served.js'

export interface Start {
  /** As given with `--root`. */
  root: string | undefined
  /** As given with `--repo`. */
  repos: readonly string[]
  invocation: string
}

/** The repositories that a server may read. A request names one by its id, and never by a path. */
export class Registry {
  readonly all: Served[] = []
  /** For a request that names none. */
  readonly usual: Served | undefined

  /** A folder that is no project is served only when it was named: a client may start us anywhere, even in a home folder. */
  constructor({ root, repos, invocation }: Start) {
    for (const written of repos) {
      const [, id, path] = /^([^=]+)=(.+)$/s.exec(written) ?? []
      if (!id || !path) throw usage(`--repo ${written} is not of the form id=path.`, 'Write it as --repo web=../web.')
      if (this.ids.includes(id)) throw usage(`--repo gives the id ${id} twice.`, 'Give each repository its own id.')
      this.all.push(new Served(id, realFolder(path), invocation))
    }
    const own = root !== undefined ? realFolder(root) : repos.length === 0 ? projectAround(realFolder('.')) : undefined
    if (own !== undefined && !this.all.some((served) => served.root === own)) {
      const id = basename(own) || 'root'
      if (this.ids.includes(id)) throw usage(`--root and --repo both give the id ${id}.`, 'Pass both with --repo.')
      this.all.unshift(new Served(id, own, invocation))
    }
    this.usual = this.all.length === 1 ? this.all[0] : this.all.find((served) => served.root === own)
  }

  get ids(): string[] {
    return this.all.map(({ id }) => id)
  }

  requireAny(): void {
    if (this.all.length > 0) return
    throw usage(
      `The server was started in ${process.cwd()}, which is not in a repository, so it reads nothing.`,
      'Start it with --root DIR, or with --repo id=path.',
    )
  }

  pick(id: unknown): Served {
    this.requireAny()
    const known = `This server has: ${this.ids.join(', ')}.`
    if (id === undefined || id === null || id === '') {
      if (this.usual) return this.usual
      throw usage('repo_id is missing, and several repositories are served.', known)
    }
    if (typeof id !== 'string' && typeof id !== 'number') throw usage('repo_id must be a string.', known)
    const name = String(id)
    const served = this.all.find((each) => each.id === name)
    if (served) return served
    throw new RepoContextError(
      'not_found',
      `repo_id ${clipLine(name, 80)} is not served.${didYouMean(name, this.ids)}`,
      known,
    )
  }

  /** One after the other, while calls are already taken. A failure is left for a call to meet, where someone reads it. */
  async indexAll(): Promise<void> {
    for (const served of this.all) await served.ask(indexCommand, {}).catch(() => undefined)
  }

  stop(): void {
    for (const served of this.all) served.stop()
  }
}

function usage(message: string, hint: string): RepoContextError {
  return new RepoContextError('usage', message, hint)
}
