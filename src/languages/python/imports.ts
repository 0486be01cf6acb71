import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { importedName, statementsOf, type Import, type ScannedFile } from '../shared/imports.js'

const NAME = /^[ \t(\\]*([\w.\x80-\uffff]+)(?:[ \t]+as[ \t]+([\w\x80-\uffff]+))?/

export function pythonImports(file: ScannedFile): Import[] {
  return statementsOf(file, /^(?:from|c?import)\s/, /#.*/).flatMap(({ code, line }) =>
    code.split(';').flatMap((statement): Import[] => {
      const [, from, list] = /^\s*(?:from\s+([^\s\\]+)[\s\\]+)?c?import\b(.*)/.exec(statement) ?? []
      const taken = list?.split(',').flatMap((part) => [NAME.exec(part) ?? []].filter(({ length }) => length > 0)) ?? []
      if (!from) return taken.map(([, name]) => ({ specifier: name!, line }))
      const names = taken.map(([, name, alias]) => importedName(name!, alias))
      return [{ specifier: from, line, names, passesOn: names.length === 0 }]
    }),
  )
}

const SIGNS: TraitSigns = {
  cases: /def test|def load_tests|^class \w{0,80}Test|^class \w{1,80}\([^)]{0,200}Test/m,
  inline: '>>> ',
  program: ['__main__', 'sys.argv'],
  startingCalls: ['os.system(', 'os.exec', 'os.popen(', 'create_subprocess_'],
  loads:
    /(?:import_module|__import__|import_string|import_object|run_module|run_path)\((?!\s{0,80}["'][\w.]+["']\s?[,)])|(?:iter_modules|walk_packages|entry_points|spec_from_file_location)\(/,
  starts: /^(?:subprocess|pexpect|selenium|playwright)\b/,
  loader:
    /(?:import_module|__import__|importorskip|run_module|pytest_plugins|INSTALLED_APPS|extensions)(\(\s?["']\w{1,60}["']| ?\+?= ?[[(][^\])]{0,2000}| = ["']\w{1,60}["'])/g,
}
const LOADER = /import|load|pkgutil|pkg_resources|runpy|pytest/

export function pythonHints(file: ScannedFile, imports: readonly Import[]): Hints {
  // Most files have no means to load a module by name, and that is much quicker to see than to search them.
  const isLoader = ({ specifier, names = [] }: Import): boolean =>
    LOADER.test(specifier) || names.some(({ name }) => LOADER.test(name))
  const mayLoad = /conf|settings/.test(file.path) || imports.some(isLoader) || file.text.includes('__import__')
  return findHints(SIGNS, file, imports, mayLoad)
}
