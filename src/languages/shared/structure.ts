import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'
import type { StructureGrammar } from '../../syntax/structure/grammar.js'
import type { NamedFunction } from '../../syntax/structure/model.js'
import type { Import } from './imports.js'

/** How to tell what an edit did to a file of one language, and whom that concerns. */
export interface StructureRules extends StructureGrammar {
  /** The name of the grammar. Undefined for a file of the language that it cannot read. */
  wasmOf(path: string): string | undefined
  /** The lines, with what the grammar cannot read put in a way that it can. */
  repaired?: (lines: readonly string[]) => readonly string[]
  /** How code gets at the names of another file. Without this, any change concerns all that depend on the file. */
  names?: {
    /** Only through the names that an import binds; or as any word, once the package is imported or shared. */
    come: 'by import' | 'by package'
    /** Code with one of these words may use any name of its file. */
    dynamic?: readonly string[]
    /** Code with one of these words may use any name of a module that it mentions. */
    reflective?: readonly string[]
  }
  /** The names under which a recording may have a function. Without this, it is found by its lines. */
  placesOf?(found: NamedFunction): string[]
  /** When an import runs, if that shows without parsing. Without this, each counts as running when its file is loaded. */
  timeOf?(text: string, imported: Import): 'load' | 'never' | undefined
  /** The parser accepts some text that the language does not. */
  isMalformed?(root: ConcreteNode, text: string): boolean
  /** Matched against manifests and configs: the runner checks types, so a file that is only loaded may fail. */
  typeCheckers?: RegExp
  /** Words of code that may read the documentation of other code. */
  docReaders?: readonly string[]
}
