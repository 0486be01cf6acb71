import { readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { gzipSync } from 'node:zlib'
import { createTar, type TarFileInput } from 'nanotar'
import manifest from '../../../../package.json' with { type: 'json' }
import { npm } from '../../../languages/javascript/modules/npm.js'
import { parseJsonDocument } from '../../../repo/config/json-document.js'
import type { Files } from '../../../repo/files/cached.js'
import { FROM_DEPENDENCY } from '../../../repo/location/installed.js'
import { stringOf, tableAt } from '../../../util/loose-values.js'
import { installedFile, packageFile } from '../../../util/package-files.js'

const INSTALLS: Partial<Record<string, string>> = {
  npm: 'npm ci',
  pnpm: 'corepack enable && pnpm install --frozen-lockfile',
  yarn: 'corepack enable && yarn install --frozen-lockfile',
  bun: 'npx --yes bun install --frozen-lockfile',
}

/** From the top of the work tree. `.gitignore` files often name `*.tgz` and `*.tar.gz`. */
export const TARBALL = `.github/${manifest.name}.tarball`

/** Outside the work tree, where it would count as a change. */
const UNPACKED = '${RUNNER_TEMP:-/tmp}'

/** A dependency that says where it comes from. A range of versions would be looked up in the registry. */
const HAS_A_SOURCE = /^(?!npm:repo-context(?:@|$))(?:[a-z+]+:|[./~]?[^\s/]{0,100}\/|.{1,200}\.t(?:ar\.)?gz$)/

export interface Workflow {
  /** The workflow's path from the top of the work tree. */
  path: string
  text: string
}

/** `folder` leads from the top of the work tree to the root, and is empty where they are one. */
export function githubWorkflow(files: Files, folder: string, configured: string | undefined): Workflow {
  const json = parseJsonDocument(files.text('package.json') ?? '').value
  const isInstalled = ['dependencies', 'devDependencies'].some((section) =>
    HAS_A_SOURCE.test(stringOf(tableAt(json, section)[manifest.name]) ?? ''),
  )
  const runner = npm.runnerIn(files)
  const installed = runner === 'yarn' ? `yarn run --silent ${manifest.name}` : FROM_DEPENDENCY
  // Our name alone starts nothing on a fresh runner.
  const own = configured === manifest.name || configured?.includes(FROM_DEPENDENCY) ? undefined : configured
  const tool = own ?? (isInstalled ? installed : `node "${UNPACKED}/${manifest.name}/bin/${manifest.name}.js"`)
  const unpack = `
      # The build that wrote this workflow. To update it, delete the tarball and run \`init --ci github\` again.
      - name: Unpack ${manifest.name}
        run: tar -xzf ${folder && `${folder.replace(/[^/]+/g, '..')}/`}${TARBALL} -C "${UNPACKED}"`
  const install = runner === 'npm' && !files.has('package-lock.json') ? 'npm install' : INSTALLS[runner]!
  const text = `name: repo-context

on:
  pull_request:
  merge_group:
  push:
    branches: ['**']

permissions:
  contents: read

jobs:
  map:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest${folder ? `\n    defaults:\n      run:\n        working-directory: ${scalar(folder)}` : ''}
    outputs:${OUTPUTS.map((name) => `\n      ${name}: \${{ steps.change.outputs.${name} }}`).join('')}
    steps:
      - uses: actions/checkout@v5
        with:
          # Renames and the merge base are found in the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false${isInstalled ? `\n      - run: ${install}` : own ? '' : unpack}
      - name: Check the map
        run: ${scalar(`${tool} map check --format github`)}
      - name: List what the change affects, and its tests
        id: change
        env:
          BASE: \${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        run: |
${literally(changeScript(tool)).replace(/^/gm, ' '.repeat(10))}
`
  const suffix = folder.replace(/[^\w.]+/g, '-').replace(/-$/, '')
  return {
    path: `.github/workflows/${manifest.name}${suffix && `-${suffix}`}.yml`,
    text,
  }
}

const OUTPUTS = ['scope', 'selected', 'total', 'jobs']

function changeScript(tool: string): string {
  const [output, summary] = ['OUTPUT', 'STEP_SUMMARY'].map((name) => `"\${GITHUB_${name}:-/dev/null}"`) as [
    string,
    string,
  ]
  const [impact, tests] = ['impact', 'test affected'].map((command) => `${tool} ${command} --base "$BASE"`) as [
    string,
    string,
  ]
  const receipt = `"${UNPACKED}/${manifest.name}-tests.json"`
  return `# A first push has no base, and a forced one may have lost it.
git merge-base "$BASE" HEAD > /dev/null 2>&1 || { echo scope=all >> ${output}; exit 0; }
${impact}
${tests}
{
  ${impact} --format markdown
  echo
  ${tests} --format markdown
} >> ${summary}
${tests} --json > ${receipt}
node -e '
  const { data } = JSON.parse(fs.readFileSync(0, "utf8"))
  for (const key of ${JSON.stringify(OUTPUTS)})
    console.log(key + "=" + (key === "jobs" ? JSON.stringify(data.jobs) : data[key]))
' < ${receipt} >> ${output}`
}

/** GitHub evaluates `${{` wherever it stands. */
function literally(text: string): string {
  return text.replaceAll('${{', () => "${{ '${{' }}")
}

function scalar(text: string): string {
  return /^[\w.](?:[\w @./"-]|\$\{RUNNER_TEMP:-\/tmp\})*$/.test(text) && text.includes(' ')
    ? text
    : JSON.stringify(literally(text))
}

/** Of the package, the command line without the library, and without the bytecode of this machine. */
const OWN_FILES = ['package.json', 'LICENSE']
const OWN_FOLDERS = { bin: /./, dist: /^[^/]+\.(?:cjs|ranks|txt)$|^reporters\//, schema: /./, skills: /./ }
const GRAMMARS = '@repomix/tree-sitter-wasms'
/** Tests are selected by symbol in these languages. */
const SELECTING_GRAMMARS =
  /^(?:out\/tree-sitter-(?:go|java|python|rust|tsx|typescript)\.wasm|package\.json|\w*LICENSE)$/

/** This very build as a gzipped tar that runs where it is unpacked, with no registry. The same build gives the same bytes. */
export function ownTarball(): Buffer {
  // The other dependencies only refine `search` and `read`, which work without them, and count exact tokens.
  const yaml = dirname(installedFile('yaml/package.json'))
  const [parser, grammars] = ['web-tree-sitter', `${GRAMMARS}/package.json`].map((name) =>
    dirname(installedFile(name)),
  ) as [string, string]
  const entries = [
    ...OWN_FILES.map((name) => entryOf(name, packageFile(name))),
    ...Object.entries(OWN_FOLDERS).flatMap(([name, wanted]) => entriesIn(name, packageFile(name), wanted)),
    ...entriesIn('node_modules/yaml', yaml, /^(?:dist\/.*\.js|package\.json|LICENSE)$/),
    ...entriesIn('node_modules/web-tree-sitter', parser, /^(?:web-tree-sitter\.(?:cjs|wasm)|package\.json|LICENSE)$/),
    ...entriesIn(`node_modules/${GRAMMARS}`, grammars, SELECTING_GRAMMARS),
  ]
  return gzipSync(createTar(entries), { level: 9 })
}

function entriesIn(name: string, folder: string, wanted: RegExp): TarFileInput[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => wanted.test(path) && statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => entryOf(`${name}/${path}`, join(folder, path)))
}

/** The time is the one that `npm pack` gives. */
function entryOf(name: string, file: string): TarFileInput {
  return { name: `repo-context/${name}`, data: readFileSync(file), attrs: { mode: '644', mtime: 499_162_500_000 } }
}
