import { baseNameOf, parentOf } from '../../../util/paths.js'
import { Link, type LinkerFactory } from '../../shared/links.js'

/** What holds for a whole assembly, and what runs before any of its tests. */
const SETS_UP =
  /^(?:Assembly(?:Info|Setup|Fixture|Initializ\w*)|(?:Global)?Usings|ModuleInit\w*|Global(?:Test)?Setup|SetUpFixture|Startup)\.cs$/

export const createLinker: LinkerFactory = (graph, _, sources) => ({
  linkFile(path) {
    // A view and the class behind it are one.
    const view = /^(.+\.(?:razor|cshtml|xaml))\.cs$/.exec(path)?.[1]
    if (view === undefined || !graph.isFile(view)) return
    graph.link(view, path, Link.package)
    graph.link(path, view, Link.package)
  },
  linkSetup({ setUp }) {
    for (const path of sources.filter((each) => SETS_UP.test(baseNameOf(each)) && graph.isOfTests(each)))
      setUp(parentOf(path).replace(/\/Properties$/, ''), [path])
  },
  isRunnable({ path, name, has, isAmongTests, isImported, role }) {
    if (has('abstract') || role === 'vendored' || (role === 'fixture' && /testdata|test_data/i.test(path))) return false
    // A project may have attributes of its own for a case.
    if (has('cases') || (isAmongTests && !isImported && name.endsWith('Tests.cs'))) return true
    // A class may have all of its cases from a base class.
    const hasCases = (base: string): boolean =>
      graph.hintsOf(base).traits.includes('cases') && graph.hintsOf(base).traits.includes('abstract')
    const bases =
      isAmongTests && /Tests?\b/.test(name) ? graph.importsOf(path).filter(({ targets }) => targets.some(hasCases)) : []
    return bases.some(({ specifier }) => graph.files.text(path)?.includes(`: ${specifier}`))
  },
})
