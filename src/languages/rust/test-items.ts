/** The conditions under which an item is built. */
export interface CfgGate {
  /** The Cargo features that it needs. */
  features: string[]
  /** It also depends on something that we do not set, such as the system or a feature being off. */
  isConditional: boolean
}

export interface TestItem extends CfgGate {
  name: string
}

/** A line of code, with the attributes before it and the gates of the modules around it. */
export interface RustItem {
  code: string
  attributes: string
  gate: CfgGate
  hasExample: boolean
}

const DECLARATION = /^(?:pub(?:\([^)]*\))? )?(?:async )?(?:unsafe )?(fn|mod) (?:r#)?(\$?\w+) ?(;?)/
const NO_GATE: CfgGate = { features: [], isConditional: false }

const TEST_ATTRIBUTE = /#\[(?:cfg_attr\([^\]]{0,200}, ?)?(?:\w{1,40}::){0,4}(?:test|rstest|test_case|quickcheck)\b/

function gateOf(attributes: string): CfgGate {
  const conditions = [...attributes.matchAll(/#!?\[cfg\(([^\]]{0,1000})\)\]/g)]
    .map(([, condition]) => condition!)
    .join()
  // Of several ways to meet a condition, the first will do.
  const needed = conditions.replace(/not\((?:[^()]|\([^()]*\))*\)/g, 'not').replace(/any\(([^,()]*),[^()]*\)/g, '$1')
  return {
    features: [...needed.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, name]) => name!),
    isConditional: /\w/.test(needed.replace(/\bfeature\s*=\s*"[^"]+"|\b(?:test|all|any)\b/g, '')),
  }
}

export function bothGates(a: CfgGate, b: CfgGate): CfgGate {
  return { features: [...a.features, ...b.features], isConditional: a.isConditional || b.isConditional }
}

/** The gate on all of a file. */
export function fileGateOf(text: string): CfgGate {
  return gateOf(text.match(/^#!\[cfg\([^\]]{0,1000}\]/gm)?.join('') ?? '')
}

/** The gate on a module that a file declares. */
export function moduleGateIn(items: readonly RustItem[], name: string): CfgGate {
  return items.find(({ code }) => code.endsWith(`mod ${name};`))?.gate ?? NO_GATE
}

/** The test functions among a file's items. */
export function testsAmong(items: readonly RustItem[]): TestItem[] {
  return items.flatMap(({ code, attributes, gate }) => {
    const [, kind, name] = DECLARATION.exec(code) ?? []
    return kind === 'fn' && TEST_ATTRIBUTE.test(attributes) ? { name: name!, ...gate } : []
  })
}

/** The items of a file that have attributes or an example in their docs. */
export function itemsOf(text: string): RustItem[] {
  const items: RustItem[] = []
  const modules: { end: string; gate: CfgGate }[] = []
  let [attributes, hasExample, depth, isInComment] = ['', false, 0, false]
  for (const line of text.split('\n')) {
    let code = line.trim()
    if (isInComment || code.startsWith('/*')) isInComment = !code.includes('*/')
    else if (code.startsWith('//')) hasExample ||= /^\/\/\/ ?```/.test(code)
    else if (code !== '') {
      let at = 0
      while (at < code.length && (depth > 0 || code.startsWith('#[', at) || code[at] === ' ')) {
        if (depth === 0 && code[at] === '#') at++
        depth += Number(code[at] === '[') - Number(code[at] === ']')
        at++
      }
      attributes += code.slice(0, at)
      code = code
        .slice(at)
        .replace(/\/\/.*/, '')
        .trim()
      if (code === '') continue
      // A module or a block ends at the brace that is indented as it is.
      if (line.trimEnd() === modules.at(-1)?.end) modules.pop()
      if (attributes === '' && !hasExample) continue
      const gate = bothGates(modules.at(-1)?.gate ?? NO_GATE, gateOf(attributes))
      items.push({ code, attributes, gate, hasExample })
      if (/^(?:pub\S* )?(?:mod|impl)\b/.test(code) && code.endsWith('{'))
        modules.push({ end: `${/^\s*/.exec(line)![0]}}`, gate })
      attributes = ''
      hasExample = false
    }
  }
  return items
}
