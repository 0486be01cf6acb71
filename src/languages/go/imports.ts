import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { SLASH_COMMENT, statementsOf, type Import, type ScannedFile } from '../shared/imports.js'

export function goImports(file: ScannedFile): Import[] {
  return statementsOf(file, /["`]/, SLASH_COMMENT).flatMap(({ code, line }) =>
    [...code.matchAll(/["`]([^\s"`\0]+)["`]/g)].map(([, specifier]) => ({ specifier: specifier!, line })),
  )
}

const SIGNS: TraitSigns = {
  starts: /^os\/exec$|testscript$/,
  program: ['\nfunc main()'],
  unbuilt: /^\/\/ ?(?:go:build|\+build) ignore\r?$/m,
}
const EMBEDDED = /\n\/\/go:embed (.*)/g

export function goHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const hints = findHints(SIGNS, file, imports)
  for (const [, list] of file.text.matchAll(EMBEDDED))
    for (const pattern of list!.match(/[^\s"`]+/g) ?? [])
      hints[pattern.includes('*') ? 'prefixes' : 'quoted'].push(`./${pattern.replace(/^all:|\*.*/g, '')}`)
  return hints
}
