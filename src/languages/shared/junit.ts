import { readFileSync } from 'node:fs'
import { parse, type TNode } from 'txml/txml'
import type { Reported } from './report.js'

export interface JUnitCase {
  /** The attributes of the case, and of the suite around it. */
  own: Partial<Record<string, string | null>>
  suite: Partial<Record<string, string | null>>
  outcome: Reported
}

/** The cases in a JUnit report. A suite without any counts as one that was skipped, and a broken report has none. */
export function readJUnit(file: string): JUnitCase[] {
  const cases: JUnitCase[] = []
  const visit = (node: TNode, suite: JUnitCase['suite']): void => {
    const children = node.children.filter((child) => typeof child === 'object')
    const has = (...tags: string[]): boolean => children.some(({ tagName }) => tags.includes(tagName))
    const own = node.attributes
    if (node.tagName === 'testcase')
      cases.push({ own, suite, outcome: has('failure', 'error') ? 'failed' : has('skipped') ? 'skipped' : 'passed' })
    else if (node.tagName === 'testsuite' && !has('testcase', 'testsuite'))
      cases.push({ own: {}, suite: own, outcome: 'skipped' })
    else for (const child of children) visit(child, own)
  }
  try {
    for (const node of parse(readFileSync(file, 'utf8'), { selfClosingTags: [], decodeEntities: true }))
      if (typeof node === 'object') visit(node, {})
  } catch {
    return []
  }
  return cases
}
