import { openLog } from './log.js'

/** The parts of Vitest's results that are used here. */
interface VitestTask {
  filepath?: string
  result?: { state: string }
  tasks?: VitestTask[]
}

const log = openLog()

function hasPassingCase({ tasks, result }: VitestTask): boolean {
  return tasks ? tasks.some(hasPassingCase) : result?.state === 'pass'
}

export default class VitestReporter {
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
