import { baseNameOf, innermost, parentOf } from '../../repo/folders.js'
import { isTooComplex } from '../../repo/glob-limits.js'
import { escapeRegExp } from '../../receipt/regexp.js'
import type { Draft } from './draft.js'

export const PYTEST_CONFIG = /^(?:pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/

const FILE_PATTERNS = /^python_files\s*=\s*(\[[^\]]*|.*(?:\n[ \t]+.*)*)/m

/** Tells the files that a pytest config collects besides the usual ones: by `python_files`, and for their doctests. */
export function pytestCollector(draft: Draft): (path: string) => boolean {
  const configs = draft.paths.filter((path) => PYTEST_CONFIG.test(baseNameOf(path)))
  const rules = new Map(
    configs.flatMap((config) => {
      const text = draft.files.text(config) ?? ''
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
    const { traits } = draft.hintsOf(path)
    if (traits.includes('inline') && rule.hasDoctests) return true
    if (!rule.names.some((name) => name.test(path))) return false
    // The index looks for cases only where the path speaks of tests.
    return /test/i.test(path) ? traits.includes('cases') : (draft.files.text(path) ?? '').includes('def test')
  }
}
