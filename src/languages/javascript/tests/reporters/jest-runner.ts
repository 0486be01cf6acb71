// Jest takes this for its `testRunner` in a recorded run. It loads it before any file of the project.
import { createRequire } from 'node:module'
import { JEST_RUNNER_VARIABLE } from './log.js'
import { Tracer } from './tracer.js'

type TestRunner = (
  ...args: [global: unknown, project: unknown, environment: unknown, runtime: unknown, test: string]
) => Promise<unknown>

const tracer = Tracer.ofThread()
const loaded = createRequire(__filename)(process.env[JEST_RUNNER_VARIABLE]!) as TestRunner | { default: TestRunner }
const run = 'default' in loaded ? loaded.default : loaded

const runTraced: TestRunner = async (...args) => {
  const end = tracer.begin(args[4])
  const result = await run(...args)
  end()
  return result
}

export default runTraced
