import { below, childOf, upwardFrom } from '../../util/paths.js'
import { shellQuote } from '../../util/shell.js'
import { nearestWith, type Runner } from '../shared/runner.js'

/** A bare argument would filter the names of tests and run nothing, so a file is named as a target or not at all. */
export const runner: Runner =
  ({ files, packagesAt }) =>
  (test) => {
    const home = nearestWith(files, test, ['Cargo.toml'])
    if (home === undefined) return undefined
    const name = packagesAt(home)?.find(({ ecosystem }) => ecosystem === 'cargo')?.name
    const gathers = (folder: string): boolean =>
      /^\[workspace[\].]/m.test(files.text(childOf(folder, 'Cargo.toml')) ?? '')
    const folder = (name && upwardFrom(home).find(gathers)) || home
    const crate = below(folder, home)
    const namesTargets = /^\[\[test\]\]|^autotests\b/m.test(files.text(childOf(home, 'Cargo.toml')) ?? '')
    return {
      folder,
      starts: [name ? `cargo test -p ${shellQuote(name)}` : 'cargo test'],
      select(tests) {
        const targets = tests.map((path) => /^tests\/([^/]+?)(?:\/main)?\.rs$/.exec(below(crate, path))?.[1])
        return [namesTargets || targets.includes(undefined) ? [] : targets.flatMap((target) => ['--test', target!])]
      },
      all: [],
    }
  }
