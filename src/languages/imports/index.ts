import { languageOf } from '../index.js'
import { goImports } from './go.js'
import { javascriptImports } from './javascript.js'
import { jvmImports } from './jvm.js'
import { pythonImports } from './python.js'
import { rustImports } from './rust.js'
import type { Import, Scanned } from './statements.js'

const READERS = {
  javascript: javascriptImports,
  python: pythonImports,
  go: goImports,
  rust: rustImports,
  jvm: jvmImports,
}

/** Languages that import from each other by the same rules. */
export type ModuleSystem = keyof typeof READERS

const BY_LANGUAGE: Partial<Record<string, ModuleSystem>> = {
  javascript: 'javascript',
  typescript: 'javascript',
  vue: 'javascript',
  svelte: 'javascript',
  python: 'python',
  go: 'go',
  rust: 'rust',
  java: 'jvm',
  kotlin: 'jvm',
  scala: 'jvm',
}

export function moduleSystemOf(path: string): ModuleSystem | undefined {
  return BY_LANGUAGE[languageOf(path)?.id ?? '']
}

export function importsOf(path: string, file: Scanned): Import[] {
  const system = moduleSystemOf(path)
  return system ? READERS[system](file) : []
}
