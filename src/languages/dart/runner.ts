import { below } from '../../util/paths.js'
import { launchByPaths, nearestWith, OPTS_OUT, type Runner, type RunnerModule } from '../shared/runner.js'
import { PUBSPEC, sdkOf } from './pub.js'

/** Without `--platform`, tests run in the VM. */
const FOR_OTHER_PLATFORM =
  /^@TestOn\(["'](?:browser|js|chrome|firefox|safari|node|!vm)(?: *\|\| *(?:browser|js|chrome|firefox|safari|node))*["']\)/m

export const runner: Runner =
  ({ files }) =>
  (test) => {
    const folder = nearestWith(files, test, [PUBSPEC])
    // Flutter's integration tests need a device.
    if (folder === undefined || (sdkOf(files, folder) === 'flutter' && !below(folder, test).startsWith('test/')))
      return undefined
    if (FOR_OTHER_PLATFORM.test(files.text(test) ?? '')) return OPTS_OUT
    const launch = launchByPaths(sdkOf(files, folder), folder, `${sdkOf(files, folder)} test`)
    return below(folder, test).startsWith('test/') ? launch : { ...launch, key: `${launch.key} listed`, all: undefined }
  }

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher
