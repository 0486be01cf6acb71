import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { importedName, statementsOf, type Import, type ScannedFile } from '../shared/imports.js'

/** A conditional import leads to each of its files. */
export function dartImports(file: ScannedFile): Import[] {
  return statementsOf(file, /^(?:import|export|part)\s/, /(?<![:\w])\/\/.*/).flatMap(({ code, line }) => {
    const names = /\bshow\s+([\w, ]+)/
      .exec(code)?.[1]!
      .match(/\w+/g)
      ?.map((name) => importedName(name))
    const uris = [...code.replace(/\bif\s*\([^)]*\)/g, '').matchAll(/["']([^"'\t]+)["']/g)]
    return uris.map(([, specifier]) => ({
      specifier: specifier!,
      line,
      names,
      passesOn: /^(?:export|part)\s(?!of\b)/.test(code),
    }))
  })
}

const SIGNS: TraitSigns = {
  program: [' main(', '\nmain('],
  startingCalls: ['Process.run', 'Process.start', 'Isolate.spawnUri', 'spawnHybridUri'],
  starts: /^package:(?:test_process|flutter_driver|webdriver)\//,
}

export function dartHints(file: ScannedFile, imports: readonly Import[]): Hints {
  return findHints(SIGNS, file, imports)
}
