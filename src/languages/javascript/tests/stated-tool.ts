import { memoised } from '../../../util/collections.js'
import type { RunnerInput } from '../../shared/runner.js'
import { TEST_TOOLS, type TestTool } from './tools.js'

const MOST_STEPS = 3

/** Gives the runner that a test imports, by itself or through the files of its fixtures. */
export function statedToolFinder({
  importsOf,
  importedBy,
}: Pick<RunnerInput, 'importsOf' | 'importedBy'>): (test: string) => TestTool | undefined {
  const directly = memoised((path) =>
    TEST_TOOLS.find(({ imported }) => importsOf(path).some(({ specifier }) => imported?.test(specifier))),
  )
  /** Only a file that hands on `test` speaks for those that import it. */
  const takesTest = (path: string): boolean =>
    importsOf(path).some(
      ({ names = [], passesOn }) =>
        passesOn || names.some(({ name, localName }) => /^(?:it|\w*[tT]est)$/.test(name) || localName === 'test'),
    )
  const byStep = Array.from({ length: MOST_STEPS }, (_, step) =>
    memoised((path): TestTool | undefined => {
      const own = directly(path)
      if (own || step === MOST_STEPS - 1 || !takesTest(path)) return own
      return importedBy(path)
        .filter(takesTest)
        .map(byStep[step + 1]!)
        .find(Boolean)
    }),
  )
  return byStep[0]!
}
