import { sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { TRACES_VARIABLE } from '../../../shared/trace.js'
import { openLog } from './log.js'

/** The parts of Vitest's results that are used here. */
interface VitestTask {
  filepath?: string
  result?: { state: string }
  tasks?: VitestTask[]
}

interface ViteServer {
  config: { server: { fs: { allow: string[] } } }
}

interface VitestProject {
  /** Up to Vitest 2 it is `server`. */
  vite?: ViteServer
  server?: ViteServer
  config: {
    setupFiles: string[]
    isolate?: boolean
    browser?: { enabled?: boolean }
    poolOptions?: Record<string, { isolate?: boolean } | undefined>
  }
}

const log = openLog()

function hasPassingCase({ tasks, result }: VitestTask): boolean {
  return tasks ? tasks.some(hasPassingCase) : result?.state === 'pass'
}

export default class VitestReporter {
  onInit({ projects }: { projects: readonly VitestProject[] }): void {
    const setup = fileURLToPath(new URL('vitest-setup.mjs', import.meta.url)).replaceAll(sep, '/')
    for (const project of process.env[TRACES_VARIABLE] ? projects : []) {
      const { config } = project

      // Test files that share their modules also share what those have worked out.
      const isIsolated = [config, ...Object.values(config.poolOptions ?? {})].every((each) => each?.isolate !== false)
      if (!isIsolated || config.browser?.enabled) continue
      config.setupFiles = [setup, ...config.setupFiles]
      // For a test in a DOM, Vite serves only the files on this list.
      const vite = project.vite ?? project.server
      vite?.config.server.fs.allow.push(setup)
    }
  }

  /** Up to Vitest 3. */
  onFinished(files: readonly VitestTask[] = []): void {
    for (const file of files)
      log(file.result?.state === 'fail' ? 'failed' : hasPassingCase(file) ? 'passed' : 'skipped', file.filepath)
  }

  onTestRunEnd(modules: readonly { moduleId: string; state(): string }[]): void {
    for (const module of modules) {
      const state = module.state()
      if (state === 'passed' || state === 'failed' || state === 'skipped') log(state, module.moduleId)
    }
  }
}
