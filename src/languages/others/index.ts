import type { Language } from '../shared/language.js'

/** What is known of languages that have no folder yet: only the names of their files. */
export const others: Language = {
  name: 'other languages',
  dialects: [],
  files: {
    unscanned:
      /\.(?:t|feature|robot|R|pl|jl|clj[cs]?|bb|erl|fsx?|ml|tcl|exp|ps1|bat|vim|el|lisp|scm|rkt|nim|cr|d|pony|mm?|cu|f90|adb|pas|elm|gleam|vb)$/,
    linking: /\.html?$/,
  },
  programs: {
    launchers: [
      [/^g?make$/, /^(?:GNUm|[Mm])akefile$/],
      [/^just$/, /^\.?[Jj]ustfile$/],
    ],
    endings: ['.pm'],
    holdsCommands: /\.(?:mk|ps1)$|(?:make|just)file$/i,
    others: /\.(?:pl|pm|r|wasm)$/i,
  },
}
