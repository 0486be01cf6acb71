import { launchByPaths, nearestWith, type Runner, type RunnerModule } from '../../shared/runner.js'

/** An application of an umbrella is tested in its own folder, where paths mean the same in every version of Mix. */
export const runner: Runner =
  ({ files }) =>
  (test) => {
    const folder = nearestWith(files, test, ['mix.exs'])
    return folder === undefined ? undefined : launchByPaths('mix', folder, 'mix test')
  }

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher
