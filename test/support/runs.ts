import { spawnSync } from 'node:child_process'
import { dirname, join } from 'node:path'
import { programAt } from './change.js'
import { checked } from './receipts.js'
import { repository } from './project.js'

/** Whether a test has to be skipped for want of these programs. Where all of them were installed, none may be missing. */
export function lacks(...programs) {
  const missing = programs.filter((program) => !programAt(program))
  if (missing.length > 0 && process.env.REQUIRE_PROGRAMS) throw new Error(`Not installed: ${missing.join(', ')}`)
  return missing.length > 0
}

/** The same for a plugin of pytest. */
export function lacksPlugin(name) {
  return !process.env.REQUIRE_PROGRAMS && spawnSync('python', ['-c', `import ${name}`]).status !== 0
}

/** A repository whose `node_modules` is the one in which Jest and the other runners are installed. */
export function withRunners(files) {
  const project = repository({ '.gitignore': 'node_modules\ntest-results\ncoverage\n', ...files })
  project.link('node_modules', join(dirname(programAt('jest')), '../..'))
  return project
}

/** Runs the affected tests. Gives the exit code, what was printed, and the outcome of each test. */
export async function runOf(project, ...args) {
  const { code, stdout, stderr } = await project.cli(['--json', 'test', 'affected', '--run', ...args])
  const { data, error, warnings } = checked(JSON.parse(stdout))
  const outcomes = Object.fromEntries(data.tests?.map(({ path, outcome }) => [path, outcome]) ?? [])
  return { code, outcomes, commands: data.commands, error, warnings, printed: stderr }
}
