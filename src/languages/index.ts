import { baseNameOf } from '../repo/folders.js'
import { c, cpp } from './c.js'
import { svelte, vue } from './components.js'
import { csharp } from './csharp.js'
import { elixir } from './elixir.js'
import { go } from './go.js'
import { haskell } from './haskell.js'
import { java } from './java.js'
import { javascript, typescript } from './javascript.js'
import { kotlin } from './kotlin.js'
import { lua } from './lua.js'
import { markdown } from './markdown.js'
import { notebook } from './notebook.js'
import { php } from './php.js'
import { python } from './python.js'
import { restructuredtext } from './restructuredtext.js'
import { ruby } from './ruby.js'
import { rust } from './rust.js'
import { scala } from './scala.js'
import { plainLineKinds } from './scanner/prose.js'
import { shell } from './shell.js'
import { swift } from './swift.js'
import { zig } from './zig.js'
import type { Language, Outline } from './types.js'

const LANGUAGES: readonly Language[] = [
  c,
  cpp,
  csharp,
  elixir,
  go,
  haskell,
  java,
  javascript,
  kotlin,
  lua,
  markdown,
  notebook,
  php,
  python,
  restructuredtext,
  ruby,
  rust,
  scala,
  shell,
  svelte,
  swift,
  typescript,
  vue,
  zig,
]

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
)

const BY_FILE_NAME = new Map([
  ['rakefile', ruby],
  ['gemfile', ruby],
  ['guardfile', ruby],
  ['podfile', ruby],
  ['fastfile', ruby],
  ['vagrantfile', ruby],
  ['brewfile', ruby],
  ['.bashrc', shell],
  ['.zshrc', shell],
  ['sconstruct', python],
  ['sconscript', python],
])

const BY_INTERPRETER = new Map([
  ['sh', shell],
  ['bash', shell],
  ['zsh', shell],
  ['dash', shell],
  ['ksh', shell],
  ['bats', shell],
  ['python', python],
  ['node', javascript],
  ['ruby', ruby],
])

export function languageOf(path: string): Language | undefined {
  const name = baseNameOf(path).toLowerCase()
  const dot = name.lastIndexOf('.')
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : BY_FILE_NAME.get(name)
}

export function isCode(path: string): boolean {
  const language = languageOf(path)
  return language !== undefined && language !== markdown && language !== restructuredtext
}

/** By the file's name, or by the first line of a script. */
export function scannedLanguageOf(path: string, lines: readonly string[]): Language | undefined {
  return languageOf(path) ?? languageOfScript(path, lines[0] ?? '')
}

/** `lines` have no terminators. */
export function outlineOf(path: string, lines: readonly string[]): Outline {
  return scannedLanguageOf(path, lines)?.outline(lines) ?? { definitions: [], lineKinds: plainLineKinds(lines) }
}

function languageOfScript(path: string, firstLine: string): Language | undefined {
  if (!firstLine.startsWith('#!') || baseNameOf(path).includes('.', 1)) return undefined
  const words = firstLine.slice(2, 200).trim().split(/\s+/).map(baseNameOf)
  const program = words.find((word) => word !== 'env' && !word.startsWith('-') && !word.includes('='))
  return BY_INTERPRETER.get(program?.replace(/[\d.]{1,20}$/, '') ?? '')
}
