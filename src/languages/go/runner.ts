import { parentOf, ROOT } from '../../util/paths.js'
import { shellQuote } from '../../util/shell.js'
import { nearestWith, type Runner } from '../shared/runner.js'

/** The tags that the toolchain sets by itself. */
const AUTOMATIC =
  /^(?:go1\.\d+|goexperiment\..*|cgo|gc|gccgo|race|msan|asan|ignore|unix|linux|darwin|windows|android|ios|js|wasm|wasip1|plan9|aix|solaris|illumos|zos|dragonfly|\w+bsd|386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x)$/

export const runner: Runner =
  ({ files }) =>
  (test) => {
    // Without its tags, a test is left out of the build in silence.
    const constraint = /^\/\/go:build (.*)/m.exec(files.text(test)?.slice(0, 2000) ?? '')?.[1] ?? ''
    const tags = (constraint.replace(/!\([^)]{0,200}\)|![\w.]+/g, '').match(/[\w.]+/g) ?? []).filter(
      (tag) => !AUTOMATIC.test(tag),
    )
    return {
      folder: nearestWith(files, test, ['go.mod']) ?? ROOT,
      starts: [tags.length > 0 ? `go test -tags ${shellQuote(tags.join())}` : 'go test'],
      select: (tests) => [[...new Set(tests.map(parentOf))].map((folder) => (folder === ROOT ? ROOT : `./${folder}`))],
      ...(tags.length === 0 && { all: ['./...'] }),
    }
  }
