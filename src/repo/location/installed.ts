import { existsSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { installedFile } from '../../util/package-files.js'

export const PROGRAM_NAME = 'repo-context'

/** Starts a project's own copy, and never one from the registry. */
export const FROM_DEPENDENCY = `npx --no-install ${PROGRAM_NAME}`

/** A package runner with our bare name, which it would look up in the registry. That name is not ours there. */
const FETCHES_BY_NAME =
  /(?<![\w-])(?:npx|pnpx|bunx|bun x|(?:pnpm|yarn) dlx|npm (?:exec|x))(?: +(?:-y|--yes|-q|--quiet|--silent|--|(?:-p|--package)[ =]repo-context(?:@\S*)?))* +repo-context(?:@\S*)?(?: --(?= |$))?(?= |$)/g

/** Rewrites a command so that it can only start a copy that is installed. */
export function withoutFetching(command: string): string {
  return command.replace(FETCHES_BY_NAME, FROM_DEPENDENCY)
}

export function ownProgram(): string {
  return installedFile(`${PROGRAM_NAME}/bin`)
}

export function isOwnProgram(file: string): boolean {
  return existsSync(file) && realpathSync(file) === realpathSync(ownProgram())
}

/** Whether our name starts `script` in the user's own shell. */
export function isOnPath(env: NodeJS.ProcessEnv, script = ownProgram()): boolean {
  // npx and npm scripts put their own folders on PATH, for their children only.
  const lasting = (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !env.npm_command || !folder.includes('node_modules'))
  const named = lasting.map((folder) => join(folder, PROGRAM_NAME)).find((file) => existsSync(file))
  // On Windows npm installs a shim that is no link.
  return named !== undefined && (process.platform === 'win32' || realpathSync(named) === realpathSync(script))
}
