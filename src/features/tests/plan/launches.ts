import { dialectOf } from '../../../languages/lookup.js'
import { textIn } from '../../../languages/shared/ecosystem.js'
import type { Language } from '../../../languages/shared/language.js'
import { testRecipeOf } from '../../../languages/shared/recipes.js'
import type { Runner, RunnerLaunch } from '../../../languages/shared/runner.js'
import { memoised } from '../../../util/collections.js'
import { below, parentOf, upwardFrom } from '../../../util/paths.js'
import { inFolder } from '../../../util/shell.js'
import type { Project } from './project.js'

export type LaunchOf = ReturnType<Runner>

/** Gives the way to run each test: its language's runner, else a script of the project that names it. */
export function launchFinder(project: Project): LaunchOf {
  const runnerOf = memoised((language: Language | undefined) => project.runners.get(language)?.runner(project))
  const finders = [...project.runners.values()].flatMap(({ scriptFinder }) => scriptFinder?.(project) ?? [])
  finders.push(makeTargetFinder(project))
  return memoised(
    (test) =>
      (dialectOf(test)?.isUnlinked ? undefined : runnerOf(project.languageOf(test))?.(test)) ??
      finders.map((find) => find(test)).find(Boolean),
  )
}

function makeTargetFinder({ files }: Project): (test: string) => RunnerLaunch | undefined {
  const namedIn = memoised((folder) => {
    const recipe = testRecipeOf(textIn(files, folder, 'Makefile') ?? '')
    return new Set(recipe.split(/[\s()"';]+/).map((word) => word.replace(/^\.\//, '')))
  })
  return (test) => {
    const folder = upwardFrom(parentOf(test)).find((above) => namedIn(above).has(below(above, test)))
    if (folder === undefined) return undefined
    return {
      key: `make ${folder}`,
      runner: 'script',
      folder,
      select: () => [inFolder(folder, 'make test')],
      isOpaque: true,
    }
  }
}
