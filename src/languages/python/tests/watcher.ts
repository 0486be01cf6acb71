import { copyFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { packageFile } from '../../../util/package-files.js'
import { keepingInVariable, reporterLog, type Watcher } from '../../shared/report.js'

const FOLDER_VARIABLE = 'REPO_CONTEXT_PYTHON_PATH'
const TRACER = ['repo_context_runners.py', 'repo_context_tracer.py', 'repo_context_caches.py']

export const watcher: Watcher = (run) => {
  // Python writes its bytecode beside a module, and our package is no place for that.
  for (const name of ['sitecustomize.py', ...(run.traced ? TRACER : [])])
    copyFileSync(packageFile(`dist/reporters/${name}`), join(run.scratch, name))
  const { env, read } = reporterLog(run, 'REPO_CONTEXT_PYTHON_LOG')
  const PYTHONPATH = process.env.PYTHONPATH ? run.scratch + delimiter + process.env.PYTHONPATH : run.scratch
  return {
    command: keepingInVariable(run.command, 'PYTHONPATH', `"$${FOLDER_VARIABLE}"`),
    env: { ...env, [FOLDER_VARIABLE]: run.scratch + delimiter, PYTHONPATH },
    read,
  }
}
