import { shellQuote } from '../receipt/shell.js'
import { childOf, ROOT } from '../repo/folders.js'
import type { Files } from '../repo/remembered.js'
import type { EcosystemId, LinkedPackage } from './types.js'

/** The command that a file in the root calls for, then the one to use without any. */
const RUNNERS: Record<EcosystemId, [byFile: Record<string, string>, usual: string]> = {
  npm: [
    {
      'pnpm-lock.yaml': 'pnpm',
      'pnpm-workspace.yaml': 'pnpm',
      'yarn.lock': 'yarn',
      'bun.lock': 'bun',
      'bun.lockb': 'bun',
    },
    'npm',
  ],
  python: [{ 'uv.lock': 'uv run python', 'poetry.lock': 'poetry run python', 'pdm.lock': 'pdm run python' }, 'python'],
  cargo: [{}, 'cargo'],
  go: [{}, 'go'],
  maven: [{ mvnw: './mvnw' }, 'mvn'],
  gradle: [{ gradlew: './gradlew' }, 'gradle'],
}

const PYTEST_FILES = ['pytest.ini', 'conftest.py', 'tests/conftest.py']

export function runnerOf(files: Pick<Files, 'has'>, ecosystem: EcosystemId): string {
  const [byFile, usual] = RUNNERS[ecosystem]
  return Object.entries(byFile).find(([file]) => files.has(file))?.[1] ?? usual
}

export function inFolder(folder: string, command: string): string {
  return folder === ROOT ? command : `(cd ${shellQuote(`./${folder}`)} && ${command})`
}

/** The ecosystem's usual way to test `folder` of a package, run from the root. */
export function usualTestCommand(files: Pick<Files, 'has'>, known: LinkedPackage, folder: string): string | undefined {
  const { ecosystem, path, name, scripts = [], tools } = known
  const runner = runnerOf(files, ecosystem)
  const inPackage = (command: string): string => inFolder(path, command)
  const below = folder === path ? ROOT : `./${folder.slice(path === ROOT ? 0 : path.length + 1)}`
  switch (ecosystem) {
    case 'npm':
      return scripts.includes('test') ? inPackage(`${runner} run test`) : undefined
    case 'cargo':
      return name ? `${runner} test -p ${shellQuote(name)}` : undefined
    case 'go':
      return inPackage(`${runner} test ${shellQuote(`${below}/...`)}`)
    case 'python':
      return tools.includes('pytest') || PYTEST_FILES.some((file) => files.has(childOf(path, file)))
        ? inPackage(`${runner} -m pytest`)
        : undefined
    case 'maven':
      return path === ROOT ? `${runner} test` : `${runner} test -pl ${shellQuote(path)} -am`
    case 'gradle':
      return path === ROOT ? `${runner} test` : `${runner} -p ${shellQuote(path)} test`
  }
}
