import { isAbsolute } from 'node:path'
import { FROM_DEPENDENCY, isOnPath, PROGRAM_NAME, withoutFetching } from '../../repo/location/installed.js'
import { shownPath } from '../../repo/location/root.js'
import { shellQuote } from '../../util/shell.js'

/** How this process was started, as shell text that the same user can run again. */
export function invocationOf(script: string, env: NodeJS.ProcessEnv): string {
  // `setup` starts a project's dependency with `node -e`, which has no script.
  if (!isAbsolute(script)) return FROM_DEPENDENCY
  if (env.npm_command === 'exec' && /[/\\]node_modules[/\\]/.test(script)) {
    if (env.npm_config_package)
      return withoutFetching(`npx --yes --package ${shellQuote(env.npm_config_package)} ${PROGRAM_NAME}`)
    // A copy in npx's cache is not found by our name.
    if (!/[/\\]_npx[/\\]/.test(script)) return FROM_DEPENDENCY
  }
  return isOnPath(env, script) ? PROGRAM_NAME : `node ${shellQuote(shownPath(process.cwd(), script))}`
}
