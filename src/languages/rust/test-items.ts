/** The conditions under which an item is built. */
export interface Gate {
  /** The Cargo features that it needs. */
  features: string[]
  /** It also depends on something that we do not set, such as the system or a feature being off. */
  isConditional: boolean
}

export interface TestItem extends Gate {
  name: string
}

/** Attributes, with the comments between them, and the function or module that they stand before. */
const ITEM =
  /((?:#\[[^\n]{0,400}(?:\n[ \t]+[^\n#]{0,200}){0,8}?\]\s*(?:\/\/.*\s*)*){1,20})(?:pub(?:\([^)]*\))?\s+)?(?:async\s+)?(?:unsafe\s+)?(fn|mod)\s+(?:r#)?(\$?\w+)\s*(\{?)/g
const TEST_ATTRIBUTE = /#\[(?:cfg_attr\([^\]]*,\s*)?(?:\w{1,40}::)*(?:test|rstest|test_case|quickcheck)\b/

export function gateOf(attributes: string): Gate {
  const conditions = [...attributes.matchAll(/#!?\[cfg\(([^\]]*)\)\]/g)].map(([, condition]) => condition!).join()
  // Of several ways to meet a condition, the first will do.
  const needed = conditions.replace(/not\((?:[^()]|\([^()]*\))*\)/g, 'not').replace(/any\(([^,()]*),[^()]*\)/g, '$1')
  return {
    features: [...needed.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, name]) => name!),
    isConditional: /\w/.test(needed.replace(/\bfeature\s*=\s*"[^"]+"|\b(?:test|all|any)\b/g, '')),
  }
}

export function bothGates(a: Gate, b: Gate): Gate {
  return { features: [...a.features, ...b.features], isConditional: a.isConditional || b.isConditional }
}

/** The gate on all of a file. */
export function fileGateOf(text: string): Gate {
  return gateOf(text.match(/^#!\[cfg\([^\]]*\]/gm)?.join('') ?? '')
}

/** The gate on a module that a file declares. */
export function moduleGateIn(text: string, name: string): Gate {
  const [, attributes = ''] =
    [...text.matchAll(ITEM)].find(([, , kind, found, brace]) => kind === 'mod' && found === name && !brace) ?? []
  return gateOf(attributes)
}

/** The test functions of a file, each with its own gate and that of the modules around it. */
export function testItemsOf(source: string): TestItem[] {
  const text = source.replace(/^[ \t]*\/\*[^]*?\*\/|^[ \t]*\/\/.*/gm, '')
  const modules: { end: number; gate: Gate }[] = []
  const items: TestItem[] = []
  for (const { 0: found, 1: attributes, 2: kind, 3: name, 4: brace, index } of text.matchAll(ITEM)) {
    while (modules.length > 0 && modules.at(-1)!.end < index) modules.pop()
    const gate = modules.reduce((all, around) => bothGates(all, around.gate), gateOf(attributes!))
    if (kind === 'fn' && TEST_ATTRIBUTE.test(attributes!)) items.push({ name: name!, ...gate })
    if (kind !== 'mod' || !brace) continue
    // A module ends at the brace that is indented as it is.
    const indent = /[ \t]*$/.exec(text.slice(Math.max(index - 40, 0), index))![0]
    const end = text.indexOf(`\n${indent}}`, index + found.length)
    modules.push({ end: end < 0 ? Infinity : end, gate: gateOf(attributes!) })
  }
  return items
}

/** The gates on the items that have examples in their docs. */
export function exampleGatesOf(text: string): Gate[] {
  return [...text.matchAll(/\/\/\/ ?```[^\n]*\n(?:[ \t]*\/\/\/(?! ?```).*\n)*((?:[ \t]*#\[.*\n)+)/g)].map(
    ([, attributes]) => gateOf(attributes!),
  )
}
