import { existsSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { shellQuote } from '../receipt/shell.js'
import { pathWithin } from '../repo/root.js'

const NAME = 'repo-context'

/** How this process was started, as shell text that the same user can run again. */
export function invocationOf(script: string, env: NodeJS.ProcessEnv): string {
  const real = realpathSync(script)
  // npx and npm scripts put their own folders on PATH, for their children only.
  if (env.npm_command === 'exec' && /[/\\]node_modules[/\\]/.test(script)) {
    return env.npm_config_package ? `npx --yes --package ${shellQuote(env.npm_config_package)} ${NAME}` : `npx ${NAME}`
  }
  const lasting = (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !env.npm_command || !folder.includes('node_modules'))
  const onPath = lasting.map((folder) => join(folder, NAME)).find((file) => existsSync(file))
  // On Windows npm installs a shim that is no link.
  if (onPath && (process.platform === 'win32' || realpathSync(onPath) === real)) return NAME
  return `node ${shellQuote(pathWithin(process.cwd(), script) ?? script)}`
}
