import { isTooComplex } from '../../util/glob-limits.js'
import { baseNameOf, childOf, innermost, parentOf } from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'
import type { LinkBuilder, TestCandidate, TestSetup } from '../shared/links.js'

const SETUP_MODULE =
  /(?:DJANGO_SETTINGS_MODULE["']?\s*[=,]\s*["']?|--ds[ =]|[\s"']-p["',\s]{0,4})([\w.]+)|pytest11["']?\]?\s*(?:=\s*)?[\w"'-]{1,200}\s*=\s*["']?([\w.]+)/g

/** Links each test to the `conftest.py` files above it, and to the settings and plugins that a config names. */
export function linkSetup(graph: LinkBuilder, { setUp, filesNamed }: TestSetup): void {
  for (const path of graph.paths) {
    const [name, folder] = [baseNameOf(path), parentOf(path)]
    if (name === 'conftest.py') setUp(folder, [path])
    else if (PYTEST_CONFIG.test(name) || name === 'manage.py') {
      const modules = [...(graph.files.text(path) ?? '').matchAll(SETUP_MODULE)].map(
        ([, one, other]) => (one ?? other)!,
      )
      setUp(folder, filesNamed(childOf(folder, 'any.py'), modules))
    }
  }
}

/** Whether pytest or unittest would collect a file without being told to. */
export function isCollectedByDefault({ path, name, role, isImported, has }: TestCandidate): boolean {
  if (/^(?:unit)?test_.*\.py$|_tests?\.py$|^tests\.py$/.test(name))
    return has('cases') || (name.startsWith('test_') && /test[^/]{0,255}\//.test(path))
  return has('cases') && !isImported && name !== 'conftest.py' && (role === 'test' || /(?:^|\/)test/.test(path))
}

const PYTEST_CONFIG = /^(?:pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/

const FILE_PATTERNS = /^python_files\s*=\s*(\[[^\]]*|.*(?:\n[ \t]+.*)*)/m

/** Tells the files that a pytest config collects besides the usual ones: by `python_files`, and for their doctests. */
export function pytestCollector(graph: LinkBuilder): (path: string) => boolean {
  const configs = graph.paths.filter((path) => PYTEST_CONFIG.test(baseNameOf(path)))
  const rules = new Map(
    configs.flatMap((config) => {
      const text = graph.files.text(config) ?? ''
      const globs = FILE_PATTERNS.exec(text)?.[1]?.match(/(?<![\w*./-])[\w*./-]{1,255}\.py\b/g) ?? []
      // To take in too many files only selects more tests.
      const names = globs
        .map((glob) => (isTooComplex(glob) ? '*.py' : glob))
        .map((glob) => new RegExp(`(?:^|/)${glob.split(/\*+/).map(escapeRegExp).join('[^/]*')}$`))
      const hasDoctests = /(?:^|\n)[^#\n]*--doctest-modules/.test(text)
      return names.length > 0 || hasDoctests ? [[parentOf(config), { names, hasDoctests }] as const] : []
    }),
  )
  return (path) => {
    const rule = rules.size > 0 ? innermost(rules, path) : undefined
    if (!rule) return false
    const { traits } = graph.hintsOf(path)
    if (traits.includes('inline') && rule.hasDoctests) return true
    if (!rule.names.some((name) => name.test(path))) return false
    // The index looks for cases only where the path speaks of tests.
    return /test/i.test(path) ? traits.includes('cases') : (graph.files.text(path) ?? '').includes('def test')
  }
}
