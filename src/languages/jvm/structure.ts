import type { StructureRules } from '../shared/structure.js'

/** A file is one class, and links lead from class to class already, so only comments and layout are told from code. */
export const structureRules: StructureRules = {
  wasmOf: (path) => (path.endsWith('.java') ? 'java' : undefined),
  // The compiler reads an escape such as `\u000a` before it looks for the end of a comment.
  commentsIn: () => (node) =>
    node.type.endsWith('comment') ? (/\\u00/.test(node.text) ? 'code' : 'remark') : undefined,
}
