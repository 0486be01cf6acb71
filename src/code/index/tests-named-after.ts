import { fileNameOf } from '../files/file-kinds.js'
import { subjectNameOf } from '../files/test-files.js'
import type { CodeIndex } from './code-index.js'
import { Field } from './terms/fields.js'
import { termsOf, wholeTerm } from './terms/terms.js'

/** What a file is named after, as one term of the index. */
export function subjectOf(path: string): string {
  return wholeTerm(subjectNameOf(path))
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
