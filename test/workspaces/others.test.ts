import { expect, test } from 'vitest'
import { workspacesOf } from '../support/monorepo.js'

const crate = (name, rest = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\n${rest}\n`

test('Cargo: globs, exclusions, members by path, targets and patches', async () => {
  const found = await workspacesOf({
    'Cargo.toml': crate(
      'top',
      `[dependencies]\na = { path = "crates/a" }\n[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/old"]\n[patch.crates-io]\npatched = { path = "crates/patched" }`,
    ),
    'crates/a/Cargo.toml': crate(
      'a',
      `[target.'cfg(unix)'.dependencies]\ninner = { path = "../../inner" }\n[dev-dependencies]\npatched = "1"`,
    ),
    'crates/b/Cargo.toml': crate('b', '[dependencies]\na = "0.1"\n[build-dependencies.inner]\npath = "../../inner"'),
    'crates/patched/Cargo.toml': crate('patched'),
    'crates/old/Cargo.toml': crate('old'),
    'inner/Cargo.toml': crate('inner'),
    'fuzz/Cargo.toml': crate('fuzz', '[workspace]'),
  })

  expect(found).toEqual({
    '.': ['crates/a'],
    'crates/a': ['crates/patched', 'inner'],
    'crates/b': ['inner'],
    'crates/patched': [],
    inner: [],
  })
})

const GO = {
  'go.mod': 'module example.com/shop/v2\n\ngo 1.22\n',
  'api/go.mod':
    'module "example.com/shop/api" // the server\n\nrequire (\n\texample.com/shop/v2 v2.0.0\n\t// example.com/shop/tools v1.0.0\n\texample.com/fork v1.0.0 // indirect\n)\n\nreplace example.com/fork => ../examples\n',
  'examples/go.mod': 'module example.com/shop/examples\nrequire example.com/shop/v2 v2.0.0\n',
  'tools/go.mod': 'module example.com/shop/tools\n',
  'api/testdata/x/go.mod': 'module x\n',
}

test('Go: every module outside test data', async () => {
  expect(await workspacesOf(GO)).toEqual({ '.': [], api: ['.', 'examples'], examples: ['.'], tools: [] })
})

test('Go: only what go.work uses', async () => {
  expect(await workspacesOf({ ...GO, 'go.work': 'go 1.22\nuse (\n\t.\n\t./api\n)\n' })).toEqual({ '.': [], api: ['.'] })
})

test('Python: a uv workspace', async () => {
  const found = await workspacesOf({
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\nexclude = ["libs/old"]\n',
    'libs/core/pyproject.toml': '[project]\nname = "Shop.Core"\n',
    'libs/api/pyproject.toml':
      '[project]\nname = "api"\ndependencies = ["shop_core[fast]>=1; python_version > \'3\'"]\n[dependency-groups]\ndev = ["kit", { include-group = "x" }]\n',
    'libs/kit/pyproject.toml': '[project]\nname = "kit"\n',
    'libs/old/pyproject.toml': '[project]\nname = "old"\n',
  })

  expect(found).toEqual({ 'libs/api': ['libs/core', 'libs/kit'], 'libs/core': [], 'libs/kit': [] })
})

test('Python: Poetry, setup.cfg and setup.py', async () => {
  const found = await workspacesOf({
    'pyproject.toml': '[tool.ruff]\nline-length = 100\n',
    'a/pyproject.toml': '[tool.poetry]\nname = "a"\n[tool.poetry.dependencies]\nrenamed = { path = "../b" }\n',
    'b/setup.cfg': '[metadata]\nname = b\n\n[options]\ninstall_requires =\n    requests\n    c >= 1\n',
    'b/setup.py': 'from setuptools import setup\nsetup()\n',
    'c/setup.py': 'from setuptools import setup\nsetup(\n  name="c",\n  install_requires=["six[all]", \'d\'],\n)\n',
    'd/setup.py': 'import setuptools\nsetuptools.setup(name="d")\n',
    'd/pkg/setup.py': 'def setup(app):\n    pass\n',
  })

  expect(found).toEqual({ a: ['b'], b: ['c'], c: ['d'], d: [] })
})

const pom = (artifact, rest = '', parent = 'top') =>
  `<?xml version="1.0"?>\n<!-- <module>no</module> -->\n<project>\n<parent><groupId>org.shop</groupId><artifactId>${parent}</artifactId></parent>\n<artifactId>${artifact}</artifactId>\n${rest}\n</project>\n`
const needs = (group, artifact) =>
  `<dependencies><dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId></dependency></dependencies>`

test('Maven: nested modules, profiles and parents, but not managed versions or namesakes', async () => {
  const found = await workspacesOf({
    'pom.xml': pom(
      'top',
      '<modules><module>core</module><module>web/pom.xml</module></modules><profiles><profile><modules><module>extra</module></modules></profile></profiles>',
      'outside',
    ),
    'core/pom.xml': pom(
      'core',
      `<links><link>x</link></links><dependencyManagement>${needs('org.shop', 'extra')}</dependencyManagement>`,
    ),
    'web/pom.xml': pom('web', '<packaging>pom</packaging><modules><module>api</module></modules>'),
    'web/api/pom.xml': pom('api', needs('${project.groupId}', 'core'), 'web'),
    'extra/pom.xml': pom('extra', needs('org.other', 'core')),
    'unlisted/pom.xml': pom('unlisted'),
  })

  expect(found).toEqual({ core: [], extra: [], web: [], 'web/api': ['core', 'web'] })
})

test.each([
  [
    'settings.gradle',
    'build.gradle',
    "include ':app',\n  'libs:data-store', 'bare'\n// include ':old'\ninclude 'moved'\nproject(':moved').projectDir = file('elsewhere')\n",
    "dependencies {\n  api project(':libs:data-store')\n  testImplementation project(path: ':moved')\n  /* api project(':bare') */\n}\n",
  ],
  [
    'settings.gradle.kts',
    'build.gradle.kts',
    'include(":app", ":libs:data-store")\ninclude("bare")\ninclude(":moved")\nproject(":moved").projectDir = File(rootDir, "elsewhere")\n',
    'dependencies {\n  api(projects.libs.dataStore)\n  testImplementation(testFixtures(project(":moved")))\n}\n',
  ],
])('Gradle: %s', async (settingsFile, buildFile, settings, build) => {
  const found = await workspacesOf({
    [settingsFile]: settings,
    [buildFile]: '',
    [`app/${buildFile}`]: build,
    [`libs/data-store/${buildFile}`]: '',
    [`elsewhere/${buildFile}`]: '',
    [`old/${buildFile}`]: '',
    'bare/src/A.java': 'class A {}\n',
  })

  expect(found).toEqual({ app: ['elsewhere', 'libs/data-store'], bare: [], elsewhere: [], 'libs/data-store': [] })
})

test('Gradle: where a script includes the projects, their build files show them', async () => {
  const found = await workspacesOf({
    'settings.gradle.kts': 'fun module(name: String) { include(name) }\nmodule("core")\n',
    'core/build.gradle.kts': '',
    'core-test/build.gradle.kts': '',
    'core/src/test/resources/build.gradle.kts': '',
    'ui/swing/build.gradle.kts': 'dependencies { api(project(":core")) }\n',
  })

  expect(found).toEqual({ core: [], 'core-test': [], 'ui/swing': ['core'] })
})

test('a Go module among the tests of another language is test data', async () => {
  expect(await workspacesOf({ 'Cargo.toml': crate('a'), 'tests/syntax/go.mod': 'module x\n' })).toEqual({ '.': [] })
})
