import { Session } from '../../src/code/session.js'
import { examineChange } from '../../src/features/impact/analysis.js'
import { findUsers } from '../../src/features/impact/users.js'
import { affectedTests } from '../../src/features/tests/affected-tests.js'
import { gatherTestSignals } from '../../src/features/tests/ranking/rank.js'
import { Repository } from '../../src/repo/repository.js'
import type { Example } from './softmax.js'
import type { LabelledTask } from './tasks.js'

/** The selected tests of one fix, with their signals when only its files are known and when its lines are too. */
export interface TestObservation extends Pick<LabelledTask, 'id' | 'repo' | 'set'> {
  files: Example['options']
  lines: Example['options']
}

export async function observeTests(checkout: string, task: LabelledTask): Promise<TestObservation> {
  return new Session(checkout).read(await Repository.open(checkout), async (tree) => {
    const examined = await examineChange(tree, { paths: task.files })
    const { context, analysis } = examined
    const paths = (await affectedTests(examined, { schemaVersion: 1 }, { args: [] })).tests.map(({ path }) => path)
    const tests = paths.map((path) => context.links.nodeOf(path)!).sort((a, b) => a - b)
    const optionsOf = (subjects: typeof analysis.subjects): Example['options'] => {
      const columns = Object.entries(gatherTestSignals(context, { ...analysis, subjects }, tests).columns)
      return tests.map((node, at) => ({
        signals: Object.fromEntries(columns.map(([name, column]) => [name, column[at]!])),
        right: task.tests!.includes(context.links.paths[node]!),
      }))
    }
    const changes = analysis.subjects.map(({ path }) => ({
      path,
      deleted: false,
      ranges: task.lines?.[path]?.map(([start, end]) => ({ start, end })),
    }))
    const byLines = await findUsers(context, changes, analysis.reach)
    return {
      id: task.id,
      repo: task.repo,
      set: task.set,
      files: optionsOf(analysis.subjects),
      lines: optionsOf(byLines),
    }
  })
}
