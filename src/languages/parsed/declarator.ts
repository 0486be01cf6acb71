import type { Node } from 'web-tree-sitter'
import { withoutGenerics } from '../scanner/groups.js'
import type { Found } from './grammar.js'
import { pathOf } from './rules.js'

/** What a declarator of C or C++ names. */
interface Declared extends Pick<Found, 'owners' | 'at'> {
  name: string
  isFunction: boolean
}

/** The name and owners in `Shape<T>::grow` or `Shape::operator bool() const`. */
export function qualified(text: string): Pick<Declared, 'name' | 'owners'> {
  const operator = /\boperator\b\s*(\(\)|[^(]*)/.exec(text)
  if (!operator) return pathOf(withoutGenerics(text))
  const { owners } = pathOf(`${withoutGenerics(text.slice(0, operator.index))}operator`)
  return { name: `operator${operator[1]!.trim().replace(/^\w/, ' $&').replace(/\s+/g, ' ')}`, owners }
}

/** Declarators nest around the name. The one next to it tells a function from a pointer to one. */
export function declaredBy(declarator: Node): Declared {
  let at = declarator
  let isFunction = false
  while (at.type.endsWith('_declarator')) {
    if (!/^(?:parenthesized|attributed)/.test(at.type)) isFunction = at.type === 'function_declarator'
    const inner = at.childForFieldName('declarator') ?? at.namedChildren.find(({ type }) => !type.startsWith('ms_'))
    if (!inner) break
    at = inner
  }
  const { name, owners } = qualified(at.text)
  return { name, owners, at, isFunction: isFunction || /^operator\b/.test(name) }
}
