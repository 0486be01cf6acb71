import type { Files } from '../../../repo/files/cached.js'
import { tableAt, type Table } from '../../../util/loose-values.js'
import { shellCommandsOf } from '../../../util/shell-commands.js'
import { textIn } from '../../shared/ecosystem.js'
import { parseToml } from '../../shared/manifest-text.js'
import { callIn, recipesIn, type RecipeCall } from '../../shared/recipes.js'

/** Where pytest keeps its settings, in the order in which it looks. */
const SECTIONS = {
  'pytest.toml': 'pytest',
  '.pytest.toml': 'pytest',
  'pytest.ini': 'pytest',
  '.pytest.ini': 'pytest',
  'pyproject.toml': 'tool.pytest',
  'tox.ini': 'pytest',
  'setup.cfg': 'tool:pytest',
}

export const PYTEST_CONFIGS = Object.keys(SECTIONS)

/** The words of one setting; undefined where it is not set. */
export type PytestSettings = (key: string) => string[] | undefined

/** pytest's settings in a folder; undefined where it has none. */
export function pytestSettingsIn(files: Files, folder: string): PytestSettings | undefined {
  for (const [name, section] of Object.entries(SECTIONS)) {
    const text = textOf(files, folder, name)
    if (text === undefined) continue
    const found = name.endsWith('.toml') ? tableAt(tomlOf(text), ...section.split('.')) : iniSectionOf(text, section)
    if (Object.keys(found).length === 0 && !name.includes('pytest')) continue
    const settings = { ...found, ...tableAt(found, 'ini_options') } as Table
    return (key) => {
      const value = settings[key]
      if (typeof value === 'string') return shellCommandsOf(`: ${value.replace(/[\n()]/g, ' ')}`)[0]!.slice(1)
      return Array.isArray(value) ? value.map(String) : undefined
    }
  }
  return undefined
}

/** How the project's own script starts a runner, whose last word `program` matches. */
export function scriptedCallIn(files: Files, folder: string, program: RegExp): RecipeCall | undefined {
  const project = tomlOf(textOf(files, folder, 'pyproject.toml') ?? '')
  const tasks = [
    ['pdm', 'scripts'],
    ['poe', 'tasks'],
    ['taskipy', 'tasks'],
    ['hatch', 'envs', 'default', 'scripts'],
  ]
    .map((keys) => tableAt(project, 'tool', ...keys).test)
    .flatMap((task) => tableAt(task).cmd ?? tableAt(task).shell ?? task)
  const tox = iniSectionOf(textOf(files, folder, 'tox.ini') ?? '', 'testenv')
  const variables = [...(tox.setenv ?? '').matchAll(/^[ \t]*(\w+) ?= ?([^\s{}'"]+)$/gm)].map(
    ([, name, value]) => `export ${name!}='${value!}'\n`,
  )
  // A line such as `py39: pytest -x` is for one environment only.
  const ofTox = tox.changedir
    ? ''
    : (tox.commands ?? '').replace(/^[ \t]*[\w,{}!-]+: .*/gm, '').replace(/\{posargs[^}]*\}+/g, '')
  const recipes = [
    ...recipesIn(files, folder),
    ...tasks.filter((task) => typeof task === 'string'),
    variables.join('') + ofTox,
  ]
  return callIn(recipes, (words) => (words.includes('install') ? 0 : words.findIndex((word) => program.test(word)) + 1))
}

export function textOf(files: Files, folder: string, name: string): string | undefined {
  return textIn(files, folder, name)?.replaceAll('\r\n', '\n')
}

/** A file that cannot be parsed is reported where manifests are read. */
function tomlOf(text: string): Table {
  try {
    return parseToml('', text)
  } catch {
    return {}
  }
}

function iniSectionOf(text: string, name: string): Partial<Record<string, string>> {
  const sections = text.replace(/^[ \t]*[#;].*\n?/gm, '').split(/^\[/m)
  const body = sections.find((section) => section.startsWith(`${name}]`)) ?? ''
  const entries = [...body.matchAll(/^([\w-]+)[ \t]*[=:](.*(?:\n(?:[ \t].*)?)*)/gm)]
  return Object.fromEntries(entries.map(([, key, value]) => [key!, value!.trim()]))
}
