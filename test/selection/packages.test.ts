import { describe, expect, test } from 'vitest'
import { pythonTest, script, selected, spec } from '../support/change.js'
import { repository } from '../support/project.js'
import { lacks } from '../support/runs.js'

/** Each package of a lockfile, with those that it needs. The first four are required by the manifest. */
const NEEDS = { money: ['digits'], parcel: [], vitest: [], eslint: [], digits: [] }
const REQUIRED = Object.keys(NEEDS).slice(0, 4)
const table = (names, valueOf) => Object.fromEntries(names.map((name) => [name, valueOf(name)]))
const lines = (names, lineOf) => names.map(lineOf).join('')

describe('JavaScript', () => {
  const ranges = (names) => table(names, () => '^1.0.0')
  const MANIFEST = { name: 'shop', version: '1.0.0', scripts: { lint: 'eslint .' }, dependencies: ranges(REQUIRED) }
  const SHOP = {
    'package.json': MANIFEST,
    'src/price.ts': script('price', 'money/round'),
    'src/ship.ts': script('ship', 'parcel'),
    'test/price.test.ts': spec('../src/price'),
    'test/ship.test.ts': spec('../src/ship'),
    'test/version.test.ts': spec('../package.json'),
  }
  const ALL = Object.keys(SHOP).slice(3)
  const NAMES = Object.keys(NEEDS)
  const needing = (name, lineOf) => (NEEDS[name].length > 0 ? `  dependencies:\n${lines(NEEDS[name], lineOf)}` : '')
  const pnpm = (v, version, prefix) =>
    `lockfileVersion: '${version}'\nimporters:\n  .:\n    dependencies:\n${lines(REQUIRED, (name) => `      ${name}:\n        specifier: ^1.0.0\n        version: ${v(name)}\n`)}${version === '9.0' ? `packages:\n${lines(NAMES, (name) => `  ${name}@${v(name)}:\n    resolution: {integrity: sha512-a}\n`)}snapshots` : 'packages'}:\n${lines(NAMES, (name) => `  ${prefix}${name}@${v(name)}:\n    dependencies: {${NEEDS[name].map((each) => `${each}: ${v(each)}`).join()}}\n`)}`
  const LOCKS = {
    npm: (v) => ({
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: {
          '': MANIFEST,
          ...Object.fromEntries(
            NAMES.map((name) => [`node_modules/${name}`, { version: v(name), dependencies: ranges(NEEDS[name]) }]),
          ),
        },
      }),
    }),
    'pnpm 9': (v) => ({ 'pnpm-lock.yaml': pnpm(v, '9.0', '') }),
    'pnpm 6': (v) => ({ 'pnpm-lock.yaml': pnpm(v, '6.0', '/') }),
    'yarn 1': (v) => ({
      'yarn.lock': `# yarn lockfile v1\n\n${lines(NAMES, (name) => `${name}@^1.0.0, "${name}@>= 1":\n  version "${v(name)}"\n${needing(name, (each) => `    ${each} "^1.0.0"\n`)}\n`)}`,
    }),
    'yarn 4': (v) => ({
      'yarn.lock': `__metadata:\n  version: 8\n\n${lines(NAMES, (name) => `"${name}@npm:^1.0.0":\n  version: ${v(name)}\n${needing(name, (each) => `    ${each}: "npm:^1.0.0"\n`)}\n`)}`,
    }),
    bun: (v) => ({
      'bun.lock': `{"workspaces": {"": ${JSON.stringify(MANIFEST)},}, "packages": {${lines(NAMES, (name) => `"${name}": ["${name}@${v(name)}", "", ${JSON.stringify({ dependencies: ranges(NEEDS[name]) })}, "sha512-a"],\n`)}}}`,
    }),
  }
  const asOnWindows = (files) => table(Object.keys(files), (path) => `\ufeff${files[path].replaceAll('\n', '\r\n')}`)

  test.each(Object.entries(LOCKS))('compares the lockfile of %s by package', async (_, lockOf) => {
    const project = repository({ ...SHOP, ...lockOf(() => '1.0.0') })
    const raising = (raised) => lockOf((name) => (name === raised ? '1.1.0' : '1.0.0'))
    const testsFor = async (files) => selected(await project.write(files).tests())

    expect(await testsFor(raising('parcel'))).toEqual(['test/ship.test.ts'])
    expect(await testsFor(raising('digits'))).toEqual(['test/price.test.ts'])
    expect(await testsFor(asOnWindows(raising('digits')))).toEqual(['test/price.test.ts'])
    expect(await testsFor(raising('vitest'))).toEqual(ALL)
    expect(await testsFor(raising('eslint'))).toEqual([])
    expect(await testsFor(table(Object.keys(raising()), () => '<<<<<<< HEAD\n{ [\n'))).toEqual(ALL)
  })

  test.each([
    ['its version', { version: '1.0.1' }, ['test/version.test.ts']],
    ['a script that lints', { scripts: { lint: 'eslint src' } }, ['test/version.test.ts']],
    ['a range', { dependencies: { ...MANIFEST.dependencies, parcel: '^2.0.0' } }, ALL.slice(1)],
    ['the kind of its modules', { type: 'module' }, ALL],
    ['the script that tests', { scripts: { test: 'vitest run' } }, ALL],
  ])('a change to the manifest counts by %s', async (_, change, tests) => {
    const project = repository(SHOP).write({ 'package.json': { ...MANIFEST, ...change } })

    expect(selected(await project.tests())).toEqual(tests)
  })

  test('a package whose users no import shows selects all', async () => {
    const files = { ...SHOP, 'src/ship.ts': script('ship'), ...LOCKS.npm(() => '1.0.0') }
    const { data } = await repository(files)
      .write(LOCKS.npm((name) => (name === 'parcel' ? '1.1.0' : '1.0.0')))
      .tests()

    expect(data).toMatchObject({ scope: 'all', widened: [{ reason: expect.stringContaining('parcel') }] })
  })
})

describe('Python', () => {
  const NEEDED = { PyYAML: ['digits'], parcel: [], pytest: [], ruff: [], digits: [] }
  const NAMES = Object.keys(NEEDED)
  const MANIFEST =
    '[project]\nname = "shop"\nversion = "1.0"\ndependencies = ["PyYAML>=1", "parcel", "pytest", "ruff"]\n'
  const SHOP = {
    'pyproject.toml': MANIFEST,
    'shop/price.py': 'import yaml\n',
    'shop/ship.py': 'from parcel.box import Box\n',
    'tests/test_price.py': pythonTest('import shop.price'),
    'tests/test_ship.py': pythonTest('import shop.ship'),
    'tests/test_version.py': pythonTest('from importlib.metadata import version'),
  }
  const ALL = Object.keys(SHOP).slice(3)
  const entry = (name, version) => `[[package]]\nname = "${name.toLowerCase()}"\nversion = "${version}"\n`
  const listed = (names) => `dependencies = [${lines(names, (name) => `{ name = "${name.toLowerCase()}" },`)}]\n`

  test.each([
    [
      'uv.lock',
      (v) =>
        `${lines(NAMES, (name) => entry(name, v(name)) + listed(NEEDED[name]))}${entry('shop', '1.0')}source = { editable = "." }\n${listed(NAMES.slice(0, 4))}`,
    ],
    [
      'poetry.lock',
      (v) =>
        lines(
          NAMES,
          (name) =>
            `${entry(name, v(name))}[package.dependencies]\n${lines(NEEDED[name], (each) => `${each} = "*"\n`)}`,
        ),
    ],
  ])('compares %s by package', async (path, lockOf) => {
    const project = repository({ ...SHOP, [path]: lockOf(() => '1.0') })
    const testsFor = async (raised) =>
      selected(await project.write({ [path]: lockOf((name) => (name === raised ? '1.1' : '1.0')) }).tests())

    expect(await testsFor('parcel')).toEqual(['tests/test_ship.py'])
    expect(await testsFor('digits')).toEqual(['tests/test_price.py'])
    expect(await testsFor('pytest')).toEqual(ALL)
    expect(await testsFor('ruff')).toEqual([])
  })

  test.each([
    ['its version', MANIFEST.replace('1.0', '1.1'), ['tests/test_version.py']],
    ['a requirement', MANIFEST.replace('>=1', '>=2'), ['tests/test_price.py']],
    ["a linter's settings", `${MANIFEST}[tool.ruff]\nline-length = 99\n`, []],
    ["the runner's settings", `${MANIFEST}[tool.pytest.ini_options]\naddopts = "-W error"\n`, ALL],
  ])('a change to the manifest counts by %s', async (_, text, tests) => {
    expect(selected(await repository(SHOP).write({ 'pyproject.toml': text }).tests())).toEqual(tests)
  })
})

test('Cargo.lock selects the crates that use a package, and a feature selects all', async () => {
  const crate = (name, needed) => ({
    [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\n[dependencies]\n${needed} = "1"\n`,
    [`${name}/src/lib.rs`]: `use ${needed}::Thing;\n#[test]\nfn it() {}\n`,
  })
  const entry = (name, version, needs, source = 'source = "registry"\n') =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\n${source}dependencies = ${JSON.stringify(needs)}\n`
  const lock = (digits) =>
    entry('price', '0.1.0', ['money'], '') +
    entry('ship', '0.1.0', ['parcel'], '') +
    entry('money', '1.0.0', ['digits']) +
    entry('parcel', '1.0.0', []) +
    entry('digits', digits, [])
  const root = '[workspace]\nmembers = ["price", "ship"]\n[workspace.dependencies]\nmoney = "1"\n'
  const files = {
    'Cargo.toml': root,
    'Cargo.lock': lock('1.0.0'),
    ...crate('price', 'money'),
    ...crate('ship', 'parcel'),
  }
  const featured = root.replace('"1"', '{ version = "1", features = ["fast"] }')

  expect(
    selected(
      await repository(files)
        .write({ 'Cargo.lock': lock('1.1.0') })
        .tests(),
    ),
  ).toEqual(['price/src/lib.rs'])
  expect((await repository(files).write({ 'Cargo.toml': featured }).tests()).data.scope).toBe('all')
})

describe('Go', () => {
  const importing = (name, module) => ({
    [`${name}/${name}.go`]: `package ${name}\n${module ? `\nimport _ "example.com/${module}"\n` : ''}`,
    [`${name}/${name}_test.go`]: `package ${name}\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {}\n`,
  })
  const MANIFEST =
    'module example.com/shop\n\ngo 1.18\n\nrequire (\n\texample.com/money v1.0.0\n\texample.com/parcel v1.0.0\n\texample.com/digits v1.0.0 // indirect\n)\n'
  const SHOP = {
    'go.mod': MANIFEST,
    ...importing('price', 'money'),
    ...importing('ship', 'parcel'),
    ...importing('plain'),
  }

  test.each([
    ['a module that is imported', 'parcel v1.0.0', 'parcel v1.1.0', ['ship']],
    ['a module that any other may need', 'digits v1.0.0', 'digits v1.1.0', ['price', 'ship']],
    ['a version that it excludes and does not use', 'require (', 'exclude example.com/parcel v0.9.0\nrequire (', []],
    ['the version of the language', '1.18', '1.19', ['plain', 'price', 'ship']],
  ])('go.mod counts by %s', async (_, from, to, names) => {
    const project = repository(SHOP).write({ 'go.mod': MANIFEST.replace(from, to) })

    expect(selected(await project.tests())).toEqual(names.map((name) => `${name}/${name}_test.go`))
  })

  test.skipIf(lacks('go'))('Go says which module needs which, where it has them', async () => {
    const needs = { money: 'require example.com/digits v1.0.0\n', parcel: '', digits: '' }
    const local = Object.keys(needs)
    const manifest = MANIFEST + lines(local, (name) => `replace example.com/${name} => ./.modules/${name}\n`)
    const project = repository({ ...SHOP, '.gitignore': '.modules\n', 'go.mod': manifest })
    for (const name of local)
      project.write({ [`.modules/${name}/go.mod`]: `module example.com/${name}\n\ngo 1.18\n${needs[name]}` })
    project.write({ 'go.mod': manifest.replace('digits v1.0.0', 'digits v1.1.0') })

    expect(selected(await project.tests())).toEqual(['price/price_test.go'])
  })
})

test("Gradle's catalog selects the modules whose scripts name an entry", async () => {
  const module = (name, entry) => ({
    [`${name}/build.gradle`]: `dependencies { implementation libs.${entry} }\n`,
    [`${name}/src/test/java/${name}/ItTest.java`]: `package ${name};\nclass ItTest { @Test void it() {} }\n`,
  })
  const path = 'gradle/libs.versions.toml'
  const catalog =
    '[versions]\nmoney = "1"\n[libraries]\nmoney-core = { module = "a:money", version.ref = "money" }\nparcel = "a:parcel:1"\nspare = "a:spare:1"\n[bundles]\npost = ["parcel"]\n'
  const project = repository({
    'settings.gradle': "include 'price', 'ship'\n",
    [path]: catalog,
    ...module('price', 'money.core'),
    ...module('ship', 'bundles.post'),
  })
  const testsFor = async (from, to) => selected(await project.write({ [path]: catalog.replace(from, to) }).tests())

  expect(await testsFor('"1"', '"2"')).toEqual(['price/src/test/java/price/ItTest.java'])
  expect(await testsFor('parcel:1', 'parcel:2')).toEqual(['ship/src/test/java/ship/ItTest.java'])
  expect(await testsFor('spare:1', 'spare:2')).toEqual([])
})
