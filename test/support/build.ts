import { execSync } from 'node:child_process'

/** The command line runs from `dist/`, which must not be older than the source under test. */
export default function build(project) {
  const run = () => void execSync('npm run --silent build', { cwd: project.config.root, stdio: 'inherit' })
  run()
  project.onTestsRerun(run)
}
