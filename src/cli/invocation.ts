import { isAbsolute } from 'node:path'
import { shellQuote } from '../receipt/shell.js'
import { FROM_DEPENDENCY, isOnPath, PROGRAM_NAME } from '../repo/installed.js'
import { shownPath } from '../repo/root.js'

/** How this process was started, as shell text that the same user can run again. */
export function invocationOf(script: string, env: NodeJS.ProcessEnv): string {
  // `setup` starts a project's dependency with `node -e`, which has no script.
  if (!isAbsolute(script)) return FROM_DEPENDENCY
  if (env.npm_command === 'exec' && /[/\\]node_modules[/\\]/.test(script)) {
    const from = env.npm_config_package ? `--yes --package ${shellQuote(env.npm_config_package)} ` : ''
    return `npx ${from}${PROGRAM_NAME}`
  }
  return isOnPath(env, script) ? PROGRAM_NAME : `node ${shellQuote(shownPath(process.cwd(), script))}`
}
