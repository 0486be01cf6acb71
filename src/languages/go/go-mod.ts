import { childOf, resolveFrom } from '../../util/paths.js'
import type { ManifestReader } from '../shared/ecosystem.js'

export interface Directive {
  verb: string
  words: string[]
  line: number
}

export const readGoMod: ManifestReader = (tree, folder) => {
  const file = childOf(folder, 'go.mod')
  const [module, work] = [tree.text(file), tree.text(childOf(folder, 'go.work'))]
  if (module === undefined && work === undefined) return undefined
  const directives = directivesOf(module ?? '')
  const having = (verb: string, all = directives): Directive[] => all.filter((known) => known.verb === verb)
  const replacementOf = (name: string): string | undefined => {
    const target = having('replace')
      .find(({ words }) => words[0] === name)
      ?.words.at(-1)
    return target?.startsWith('.') ? resolveFrom(folder, target) : undefined
  }
  const used = work === undefined ? undefined : having('use', directivesOf(work))
  return {
    file,
    name: having('module')[0]?.words[0],
    members: used?.map(({ words: [path = ''] }) => resolveFrom(folder, path)),
    onlyGathers: module === undefined,
    requirements: having('require').map(({ words: [name = ''], line }) => ({
      name,
      key: name,
      path: replacementOf(name),
      line,
      dev: false,
    })),
  }
}

/** Each entry of a block such as `require (…)` is a directive of its own. */
export function directivesOf(text: string): Directive[] {
  let block: string | undefined
  return text.split('\n').flatMap((written, row) => {
    const tokens: string[] = written.replace(/\/\/.*/, '').match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? []
    const words = tokens.filter((token) => !'()'.includes(token)).map((token) => token.replace(/^["`]|["`]$/g, ''))
    const verb = block ?? words.shift()
    block = tokens.includes(')') ? undefined : tokens.includes('(') ? verb : block
    return verb !== undefined && words.length > 0 ? [{ verb, words, line: row + 1 }] : []
  })
}
