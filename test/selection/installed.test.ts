import { describe, expect, test } from 'vitest'
import { pythonTest, script, selected, spec } from '../support/change.js'
import { repository } from '../support/project.js'
import { lacks } from '../support/runs.js'

/** In each repository `host` is ours, the installed `plugin` needs it by way of `bridge`, and `plain` needs nothing. */
describe('an installed package that needs one of ours', () => {
  const USED = { plugin: '^1.0.0', plain: '^1.0.0' }
  const yarn = (separator, prefix) =>
    Object.entries({ plugin: 'bridge', bridge: 'host', plain: '' })
      .map(
        ([name, needed]) =>
          `"${name}@${prefix}^1.0.0":\n  version${separator} "1.0.0"\n${needed && `  dependencies:\n    ${needed}${separator} "${prefix}^1.0.0"\n`}`,
      )
      .join('\n')

  test.each(
    Object.entries({
      npm: {
        'package-lock.json': {
          lockfileVersion: 3,
          packages: {
            '': {},
            app: { dependencies: USED },
            'node_modules/host': { resolved: 'host', link: true },
            'node_modules/plugin': { version: '1.0.0', dependencies: { bridge: '^1.0.0' } },
            'node_modules/bridge': { version: '1.0.0', peerDependencies: { host: '*' } },
            'node_modules/plain': { version: '1.0.0' },
          },
        },
      },
      pnpm: {
        'pnpm-lock.yaml': `lockfileVersion: '9.0'
importers:
  app:
    dependencies: { plugin: { version: 1.0.0 }, plain: { version: 1.0.0 } }
snapshots:
  plugin@1.0.0: { dependencies: { bridge: 1.0.0(host@host) } }
  bridge@1.0.0(host@host): { dependencies: { host: 'link:host' } }
  plain@1.0.0: {}
`,
      },
      'yarn 1': { 'yarn.lock': yarn('', '') },
      'yarn 4': { 'yarn.lock': `__metadata:\n  version: 8\n\n${yarn(':', 'npm:')}` },
      bun: {
        'bun.lock': JSON.stringify({
          workspaces: { app: { name: 'app', dependencies: USED } },
          packages: {
            host: ['host@workspace:host'],
            plugin: ['plugin@1.0.0', '', { dependencies: { bridge: '^1.0.0' } }],
            bridge: ['bridge@1.0.0', '', { peerDependencies: { host: '*' } }],
            plain: ['plain@1.0.0', '', {}],
          },
        }),
      },
    }),
  )('is seen in the lockfile of %s', async (_, lock) => {
    const project = repository({
      'package.json': { private: true, workspaces: ['app', 'host'] },
      'host/package.json': { name: 'host', version: '1.0.0', main: 'index.ts' },
      'host/index.ts': 'export const rate = 1\n',
      'host/index.test.ts': spec('./index'),
      'app/package.json': { name: 'app', dependencies: USED },
      'app/pay.ts': script('pay', 'plugin'),
      'app/pay.test.ts': spec('./pay'),
      'app/plain.test.ts': spec('plain'),
      ...lock,
    }).write({ 'host/index.ts': 'export const rate = 2\n' })

    expect(selected(await project.tests())).toEqual(['app/pay.test.ts', 'host/index.test.ts'])
  })

  test.each(
    Object.entries({
      'uv.lock': `[[package]]
name = "my-host"
source = { editable = "." }
dependencies = [{ name = "plugin" }, { name = "plain" }]
[[package]]
name = "plugin"
dependencies = [{ name = "my-host" }]
[[package]]
name = "plain"
`,
      'poetry.lock': '[[package]]\nname = "plugin"\ndependencies = { My_Host = "*" }\n[[package]]\nname = "plain"\n',
    }),
  )('is seen in %s', async (name, text) => {
    const project = repository({
      'pyproject.toml': '[project]\nname = "My-Host"\ndependencies = ["plugin", "plain"]\n',
      [name]: text,
      'host.py': 'RATE = 1\n',
      'tests/test_host.py': pythonTest('import host'),
      'tests/test_pay.py': pythonTest('import plugin'),
      'tests/test_plain.py': pythonTest('import plain'),
    }).write({ 'host.py': 'RATE = 2\n' })

    expect(selected(await project.tests())).toContain('tests/test_pay.py')
    expect(selected(await project.tests())).not.toContain('tests/test_plain.py')
  })

  test('is seen in Cargo.lock', async () => {
    const crate = (name, needs = '') => ({
      [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\n[dependencies]\n${needs}`,
      [`${name}/src/lib.rs`]: 'pub const RATE: u8 = 1;\n',
      [`${name}/tests/it.rs`]: '#[test]\nfn it() {}\n',
    })
    const locked = (name, needs, source = '') =>
      `[[package]]\nname = "${name}"\nversion = "1.0.0"\n${source}dependencies = ${JSON.stringify(needs)}\n`
    const project = repository({
      'Cargo.toml': '[workspace]\nmembers = ["app", "host", "other"]\n[patch.crates-io]\nhost = { path = "host" }\n',
      'Cargo.lock':
        locked('app', ['plugin']) +
        locked('host', []) +
        locked('other', []) +
        locked('plugin', ['host'], 'source = "registry"\n'),
      ...crate('app', 'plugin = "1"\n'),
      ...crate('host'),
      ...crate('other'),
    }).write({ 'host/src/lib.rs': 'pub const RATE: u8 = 2;\n' })

    expect(selected(await project.tests())).toEqual(['app/tests/it.rs', 'host/tests/it.rs'])
  })

  test.skipIf(lacks('go'))('is asked of Go, package by package', async () => {
    const goPackage = (name, imported) => ({
      [`${name}/${name}.go`]: `package ${name}\n${imported ? `\nimport _ "example.com/${imported}"\n` : ''}`,
      [`${name}/${name}_test.go`]: `package ${name}\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {}\n`,
    })
    const project = repository({
      '.gitignore': '.modules\n',
      'go.mod':
        'module example.com/shop\n\ngo 1.18\n\nrequire example.com/kit v1.0.0\n\nreplace example.com/kit => ./.modules/kit\n',
      ...goPackage('host'),
      ...goPackage('pay', 'kit/plugin'),
      ...goPackage('ship', 'kit/plain'),
    }).write({ 'host/host.go': 'package host\n\nfunc init() { panic(1) }\n' })
    // What was worked out before the modules were there must not be kept.
    expect(selected(await project.tests())).toEqual(['host/host_test.go'])
    project.write({
      '.modules/kit/go.mod': 'module example.com/kit\n\ngo 1.18\n\nrequire example.com/shop v1.0.0\n',
      '.modules/kit/plugin/plugin.go': 'package plugin\n\nimport _ "example.com/shop/host"\n',
      '.modules/kit/plain/plain.go': 'package plain\n',
    })

    expect(selected(await project.tests())).toEqual(['host/host_test.go', 'pay/pay_test.go'])
  })
})
