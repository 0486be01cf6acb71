import { copyFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { packageFile } from '../../../util/package-files.js'
import { keepingInVariable, reporterLog, type Watcher } from '../../shared/report.js'

const REPORTER = 'repo_context_reporter'
const FOLDER_VARIABLE = 'REPO_CONTEXT_RUBY_PATH'

/** Each Ruby that the command starts loads our reporter. It goes by the load path, since `RUBYOPT` cannot hold a space. */
export const watcher: Watcher = (run) => {
  copyFileSync(packageFile(`dist/reporters/${REPORTER}.rb`), join(run.scratch, `${REPORTER}.rb`))
  const { env, read } = reporterLog(run, 'REPO_CONTEXT_RUBY_LOG')
  const { RUBYLIB, RUBYOPT = '' } = process.env
  const command = keepingInVariable(run.command, 'RUBYLIB', `"$${FOLDER_VARIABLE}"`)
  return {
    command: keepingInVariable(command, 'RUBYOPT', `"-r${REPORTER} "`),
    env: {
      ...env,
      [FOLDER_VARIABLE]: run.scratch + delimiter,
      RUBYLIB: RUBYLIB ? run.scratch + delimiter + RUBYLIB : run.scratch,
      RUBYOPT: `${RUBYOPT} -r${REPORTER}`,
      // Its server was started without the reporter.
      DISABLE_SPRING: '1',
    },
    read,
  }
}
