import type { CodeIndex } from '../indexing/code-index.js'
import { Field, fileNameOf, folderOf } from '../indexing/fields.js'
import { termsOf, wholeTerm } from '../indexing/terms.js'

const TEST_AFFIX =
  /^(?:unit)?tests?[_-]|^Test(?=[A-Z])|[._-](?:tests?|spec|unittest|cy)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$/g

/** What a file is named after, as one term: `test_cart.py`, `CartTest.java`, `cart/tests.py` and `cart.ts` all give `cart`. */
export function subjectOf(path: string): string {
  const name = fileNameOf(path)
  const subject = /^tests?$/.test(name) ? (folderOf(path).split('/').at(-1) ?? '') : name
  return wholeTerm(subject.replace(TEST_AFFIX, ''))
}

/** Of the files that count as tests, those that are named after a file. */
export function testsNamedAfter(index: CodeIndex, path: string, isTest: (path: string) => boolean): string[] {
  const subject = subjectOf(path)
  const files = termsOf(fileNameOf(path)).flatMap((term) => [
    ...index.filesWith(Field.name, term),
    ...index.filesWith(Field.folder, term),
  ])
  return [...new Set(files)]
    .map((file) => index.paths[file]!)
    .filter((test) => isTest(test) && subjectOf(test) === subject)
}
