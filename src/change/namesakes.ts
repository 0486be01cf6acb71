import { Field, fileNameOf } from '../indexing/fields.js'
import { termsOf } from '../indexing/terms.js'
import { subjectOf } from '../retrieval/test-names.js'
import type { Setting } from './setting.js'

/** The tests that are named after a file, as `test_cart.py` and `cart/tests.py` are after `cart.py`. */
export function namesakesOf({ index, links, isTest }: Setting, path: string): string[] {
  const subject = subjectOf(path)
  const files = termsOf(fileNameOf(path)).flatMap((term) => [
    ...index.filesWith(Field.name, term),
    ...index.filesWith(Field.folder, term),
  ])
  return [...new Set(files)]
    .map((file) => index.paths[file]!)
    .filter((test) => isTest[links.nodeOf(test)!] && subjectOf(test) === subject)
}
