import { describe, expect, test } from 'vitest'
import { linkedTo, pythonTest, selected, spec, testsFor } from '../support/change.js'
import { repository } from '../support/project.js'

describe('prose counts where code builds a path to it', () => {
  const reader = (code) => ({ 'src/page.js': `${code}\n`, 'page.test.js': spec('./src/page.js') })
  const pythonReader = (code) => ({ 'shop/page.py': `${code}\n`, 'test_page.py': pythonTest('import shop.page') })

  test.each([
    ['content/a.md', reader('read(`${root}/content/${name}.md`)')],
    ['content/a.md', reader("read(root + '/content/' + name)")],
    ['content/posts/a.md', reader("path.join(\n  __dirname,\n  '..',\n  'content',\n  'posts',\n  name + '.md',\n)")],
    ['content/a.md', reader("fs.readdirSync('content')")],
    ['content/a.md', reader("const CONTENT_DIR = 'content'")],
    ['src/a.md', reader('read(join(__dirname, name))')],
    ['starter/README.md', reader("copy(path.resolve(packagePath, './starter'))")],
    ['README.md', reader("fs.readFileSync('README.md')")],
    ['shop/texts/a.md', pythonReader('Path(__file__).parent / "texts" / f"{name}.md"')],
    ['docs/a.md', pythonReader('os.path.join(BASE, "docs", name)')],
    [
      'docs/a.md',
      {
        'go.mod': 'module a\n',
        'a/a.go': 'package a\n\nvar all = filepath.Join("..", "docs")\n',
        'a/a_test.go': 'package a\n',
      },
    ],
    ['docs/a.md', { 'lib/page.rb': 'File.join(root, "docs", name)\n', 'test/page_test.rb': '\n' }],
  ])('%s, case %#', async (path, files) => {
    const tests = Object.keys(files).filter((each) => each.includes('test'))

    expect(selected(await testsFor({ ...files, [path]: 'Words.\n' }, path))).toEqual(tests)
    expect(selected(await testsFor({ ...files, 'guides/b.md': 'Words.\n' }, 'guides/b.md'))).toEqual([])
  })

  test('and not where it only builds an address', async () => {
    expect(
      selected(await testsFor({ ...reader('get(`${baseUrl}/docs/${name}`)'), 'docs/a.md': '\n' }, 'docs/a.md')),
    ).toEqual([])
  })

  test('also once the last file of its folder is gone', async () => {
    const project = repository({ ...reader("copy('./starter')"), 'starter/README.md': 'Words.\n' })

    expect(selected(await project.remove('starter/README.md').tests())).toEqual(['page.test.js'])
  })
})

describe('a process that the product starts', () => {
  const files = (code) => ({
    'shop/__init__.py': '',
    'shop/worker.py': 'if __name__ == "__main__":\n    pass\n',
    'shop/pool.py': `import subprocess\n${code}\n`,
    'test_pool.py': pythonTest('import shop.pool'),
    'test_worker.py': pythonTest('import shop.worker'),
  })

  test('may be any of its programs', async () => {
    expect(await linkedTo(files('subprocess.run(command)'), 'shop/worker.py')).toEqual([
      'test_pool.py',
      'test_worker.py',
    ])
  })

  test('is none of them if it is a tool of the system', async () => {
    expect(await linkedTo(files('subprocess.run(["git", "log"])'), 'shop/worker.py')).toEqual(['test_worker.py'])
  })
})

describe('a framework imports by name', () => {
  const app = (config) => ({
    'package.json': { scripts: { test: 'vitest run' } },
    ...config,
    'components/tide/Badge.vue': '<template><b /></template>\n',
    'composables/tides.ts': 'export const useTide = () => 1\n',
    'pages/coast.vue': '<script setup>\nimport { TideBadge } from "#components"\n</script>\n',
    'pages/pier.vue': '<template><lazy-tide-badge /></template>\n',
    'pages/bay.vue': '<script setup>\nconst tide = useTide()\n</script>\n',
    'tests/own.test.ts': spec('../components/tide/Badge.vue', '../composables/tides'),
    ...Object.fromEntries(
      ['coast', 'pier', 'bay'].map((page) => [`tests/${page}.test.ts`, spec(`../pages/${page}.vue`)]),
    ),
  })

  test.each([
    { 'nuxt.config.ts': 'export default {}\n' },
    { 'vite.config.ts': "import auto from 'unplugin-auto-import/vite'\n" },
  ])('with %j', async (config) => {
    expect(await linkedTo(app(config), 'components/tide/Badge.vue')).toEqual([
      'tests/coast.test.ts',
      'tests/own.test.ts',
      'tests/pier.test.ts',
    ])
    expect(await linkedTo(app(config), 'composables/tides.ts')).toEqual(['tests/bay.test.ts', 'tests/own.test.ts'])
  })
})

test.each([
  ['main before index.js', 'lib/main.js', '..', { 'index.js': '\n' }, { main: 'lib/main.js' }],
  [
    'a dot for a folder',
    'lib/util/index.js',
    '../lib/util/x.js',
    { 'lib/util.js': '\n', 'lib/util/x.js': "require('.')\n" },
  ],
  ['.mjs for .mts', 'lib/a.mts', '../lib/a.mjs', { 'lib/a.ts': '\n' }],
  [
    'any condition',
    'lib/fake.js',
    '#db',
    { 'lib/real.js': '\n' },
    { imports: { '#db': { test: './lib/fake.js', default: './lib/real.js' } } },
  ],
  ['a folder beside an .mjs', 'lib/x/index.js', '../lib/x', { 'lib/x.mjs': '\n' }],
  ['a platform without a plain file', 'lib/buzz.ios.ts', '../lib/buzz', { 'lib/buzz.android.ts': '\n' }],
  ['a platform of an index', 'lib/buzz/index.native.tsx', '../lib/buzz', { 'lib/buzz/index.ts': '\n' }],
  [
    'the field browser',
    'lib/web.js',
    '../lib/node.js',
    { 'lib/node.js': '\n' },
    { browser: { './lib/node.js': './lib/web.js' } },
  ],
  [
    'outDir',
    'code/a.ts',
    '../made/a.js',
    { 'tsconfig.json': { compilerOptions: { rootDir: 'code', outDir: 'made' } } },
  ],
  [
    'configDir in a base config',
    'lib/engine.ts',
    '@core',
    {
      'config/base.json': { compilerOptions: { paths: { '@core': ['${configDir}/lib/engine.ts'] } } },
      'tsconfig.json': { extends: './config/base' },
    },
  ],
  [
    'a config for the tests beside the usual one',
    'lib/engine.ts',
    'motor',
    { 'tsconfig.json': {}, 'tsconfig.spec.json': { compilerOptions: { paths: { motor: ['./lib/engine'] } } } },
  ],
])('an import is followed through %s', async (_, path, specifier, files, manifest = {}) => {
  const tests = {
    'test/far.test.js': spec(specifier),
    'test/near.test.js': spec(`../${path}`),
    'test/other.test.js': spec(),
  }

  expect(
    await linkedTo({ 'package.json': { name: 'shop', ...manifest }, [path]: '\n', ...files, ...tests }, path),
  ).toEqual(['test/far.test.js', 'test/near.test.js'])
})
