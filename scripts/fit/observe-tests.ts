import { affectedTests } from '../../src/change/affected-tests.js'
import { testSignals } from '../../src/change/ranking/signals.js'
import { subjectOf } from '../../src/change/study.js'
import { symbolsIn } from '../../src/change/symbols.js'
import { withChange } from '../../src/change/with-change.js'
import { Repository } from '../../src/config/repository.js'
import type { Example } from './softmax.js'
import type { LabelledTask } from './tasks.js'

/** The selected tests of one fix, with their signals when only its files are known and when its lines are too. */
export interface TestObservation extends Pick<LabelledTask, 'id' | 'repo' | 'set'> {
  files: Example['options']
  lines: Example['options']
}

export async function observeTests(checkout: string, task: LabelledTask): Promise<TestObservation> {
  const asker = { repository: await Repository.open(checkout), onProgress: undefined }
  return withChange(asker, { paths: task.files }, ({ setting, study }) => {
    const paths = affectedTests(setting, study, { schemaVersion: 1 }, { args: [] }).tests.map(({ path }) => path)
    const tests = paths.map((path) => setting.links.nodeOf(path)!).sort((a, b) => a - b)
    const optionsOf = (subjects: typeof study.subjects): Example['options'] => {
      const columns = Object.entries(testSignals(setting, { ...study, subjects }, tests).columns)
      return tests.map((node, at) => ({
        signals: Object.fromEntries(columns.map(([name, column]) => [name, column[at]!])),
        right: task.tests!.includes(setting.links.paths[node]!),
      }))
    }
    const byLines = study.subjects.map(({ path }) => {
      const ranges = task.lines?.[path]?.map(([start, end]) => ({ start, end }))
      return subjectOf(setting, path, symbolsIn(path, setting.snapshot.reader.lines(path) ?? [], ranges))
    })
    return { id: task.id, repo: task.repo, set: task.set, files: optionsOf(study.subjects), lines: optionsOf(byLines) }
  })
}
