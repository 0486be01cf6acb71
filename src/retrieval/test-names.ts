import { fileNameOf, folderOf } from '../indexing/fields.js'
import { wholeTerm } from '../indexing/terms.js'

const TEST_AFFIX =
  /^(?:unit)?tests?[_-]|^Test(?=[A-Z])|[._-](?:tests?|spec|unittest|cy)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$/g

/** What a file is named after, as one term: `test_cart.py`, `CartTest.java`, `cart/tests.py` and `cart.ts` all give `cart`. */
export function subjectOf(path: string): string {
  const name = fileNameOf(path)
  const subject = /^tests?$/.test(name) ? (folderOf(path).split('/').at(-1) ?? '') : name
  return wholeTerm(subject.replace(TEST_AFFIX, ''))
}
