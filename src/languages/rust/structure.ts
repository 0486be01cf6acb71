import type { StructureRules } from '../shared/structure.js'
import { symbolRules } from './symbols/rules.js'

const DOC_COMMENT = /^\/\/[/!](?!\/)|^\/\*[*!](?![*/])/
const PLAIN_DERIVE =
  /^\s*(?:(?:\w+::)*(?:Clone|Copy|Debug|Default|(?:Partial)?(?:Eq|Ord)|Hash|Serialize|Deserialize)\s*)?$/
const PLAIN_ATTRIBUTE =
  /^(?:cfg|cfg_attr|derive|doc|allow|warn|deny|expect|inline|cold|must_use|track_caller|deprecated|non_exhaustive|repr|test|should_panic|ignore|default|path|macro_\w+|serde|rustfmt)$/

/** Traits and macros reach an item without naming it, so names are not followed. */
export const structureRules: StructureRules = {
  wasmOf: () => 'rust',
  repaired: symbolRules.repaired,
  needsComma: /^(?:token_\w+|tuple_(?:expression|type|pattern))$/,
  commentsIn(text) {
    const docs = mayReadDocs(text) ? 'code' : 'docs'
    return (node) =>
      node.type.endsWith('_comment') && node.type !== 'doc_comment'
        ? DOC_COMMENT.test(node.text)
          ? node.parent!.type.startsWith('token_')
            ? 'code'
            : docs
          : 'remark'
        : undefined
  },
  rolesOf(node, previous) {
    const isForTests = previous.at(-1)?.text === '#[cfg(test)]' && node.type === 'mod_item' && node.get('body')
    // The tests of other files may use what such a module offers.
    return isForTests && !/\b(?:pub|impl|macro_rules)\b/.test(node.text) ? [{ kind: 'test', names: [] }] : undefined
  },
}

/** A macro gets the doc comments of its item, and may turn them into help texts or messages. */
function mayReadDocs(text: string): boolean {
  const attributes = [...text.matchAll(/^[ \t]*#\[(\w+)([^\]]{0,1000})/gm)]
  return attributes.some(
    ([, name, rest]) =>
      !PLAIN_ATTRIBUTE.test(name!) ||
      (/derive\(([^)]*)/.exec(name! + rest!)?.[1] ?? '').split(',').some((derived) => !PLAIN_DERIVE.test(derived)),
  )
}
