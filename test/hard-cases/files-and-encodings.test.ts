import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { itemOf, leftOutOf, pathsOf, placesOf, shownOf } from '../support/receipts.js'

const utf16be = (text) => Buffer.from(text, 'utf16le').swap16()

describe('file names', () => {
  test('a name outside ASCII is found and reviewed under that name after an edit', async () => {
    const path = 'src/größe/maß.ts'
    const project = repository({ [path]: 'export function measureWidth() {}\n' })
    project.write({ [path]: 'export function measureHeight() {}\n' })

    expect(shownOf(await project.context('measureHeight'), path)).toContain('measureHeight')
    expect(itemOf(await project.context('', { stage: 'review' }), path).reasons).toContain('changed_file')
    expect((await project.impact({ changed: true })).data.changed).toEqual([path])
    expect(placesOf(await project.search('measureHeight'))).toEqual([`${path}:1`])
  })

  test.each([
    'a b.js',
    "it's.js",
    'say "hi".js',
    '-flag.js',
    '-',
    'tab\there.js',
    'line\nbreak.js',
    'a:1',
    'c#.js',
    '*.js',
  ])('a file named %j is searched, read and shown in a commit', async (name) => {
    const project = repository({ 'other.js': 'let other\n' })
    project.commit('Add a file', { [name]: 'function oddlyNamed() {}\n' })

    expect(pathsOf(await project.context('oddlyNamed'))).toEqual([name])
    expect(placesOf(await project.search('oddlyNamed'))).toEqual([`${name}:1`])
    expect((await project.read(name)).data.text).toBe('function oddlyNamed() {}')
    expect((await project.read('git:HEAD', { level: 2 })).data.text).toContain('+function oddlyNamed() {}')
    expect(pathsOf(await project.context('', { stage: 'review' }))).toEqual([name])
  })

  test.each(['src/adapter/out/port.ts', 'src/build/port.ts', 'dist/port.ts', 'vendor/port.ts', '.hidden/port.ts'])(
    'the name of its folder does not hide %s',
    async (path) => {
      const project = repository({ [path]: 'export function openPort() {}\n', 'src/main.ts': 'let unrelated\n' })

      expect(pathsOf(await project.context('openPort'))[0]).toBe(path)
      expect(placesOf(await project.search('openPort'))).toEqual([`${path}:1`])
    },
  )
})

describe('encodings', () => {
  const source = '/* café */\n\nint calc_tax(int net) {\n  return net / 5;\n}\n'

  test.each([
    ['Windows-1252', Buffer.from(source, 'latin1')],
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${source}`)],
    ['UTF-8 with CRLF', Buffer.from(source.replaceAll('\n', '\r\n'))],
    ['UTF-16LE with a BOM and CRLF', Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['UTF-16BE with a BOM', utf16be(`\ufeff${source}`)],
  ])('%s gives the same text on the same lines', async (_, bytes) => {
    const project = repository({ 'old.c': bytes })

    expect(itemOf(await project.context('calc_tax'), 'old.c').windows.at(-1)).toMatchObject({
      end: 5,
      symbol: 'calc_tax',
    })
    expect((await project.search('calc_tax')).data.files[0].hits).toEqual([
      { line: 3, kind: 'definition', symbol: 'calc_tax', text: 'int calc_tax(int net) {' },
    ])
    expect(placesOf(await project.search('café'))).toEqual(['old.c:1'])
    expect(placesOf(await project.search('/ 5;$', { regex: true }))).toEqual(['old.c:4'])
    expect((await project.read('old.c')).data.text).toBe(source.trimEnd())
  })

  test('the command line prints a Windows-1252 file as UTF-8', async () => {
    const project = repository({ 'old.c': Buffer.from(source, 'latin1') })
    expect((await project.cli(['context', '--focus', 'old.c'])).stdout).toContain('/* café */')
  })

  test.each(['é', 'Ã©', '\ufffd', '返', '😀'])(
    'valid UTF-8 with a lone %s is read as that, without a warning',
    async (text) => {
      const { data, warnings } = await repository({ 'a.txt': text }).read('a.txt')

      expect({ text: data.text, warnings }).toEqual({ text })
    },
  )

  test('a binary file whose first NUL comes late is left out, and UTF-8 source with one is not', async () => {
    const project = repository({ 'split.js': `${'// padding\n'.repeat(900)}const endstream = '\0'\n` })
    const pdf = `%PDF-1.5\n${'<xmp/>\n'.repeat(1500)}stream\n\xae\xcc\0\x95\nendstream\n`
    project.commit('Add a logo', { 'logo.ai': Buffer.from(pdf, 'latin1') })

    expect(placesOf(await project.search('endstream'))).toEqual(['split.js:901'])
    expect(placesOf(await project.search('end.tream', { regex: true }))).toEqual(['split.js:901'])
    expect((await project.read('logo.ai')).error.message).toContain('is a binary file')
    expect((await project.read('git:HEAD', { level: 2 })).data.text).toMatch(/logo\.ai\n\(binary: not shown\)$/)
  })

  test('a file in another encoding is named wherever it may be garbled or missed', async () => {
    const shiftJis = Buffer.from('95d48be0', 'hex')
    const project = repository({ 'cart.py': 'def total(): pass\n' })
    project.commit('Add a label', {
      'label.py': Buffer.concat([Buffer.from('label = "'), shiftJis, Buffer.from('"\n')]),
    })
    const receipts = [
      await project.read('label.py'),
      await project.read('git:HEAD', { level: 2 }),
      await project.context('label'),
      await project.search('label'),
      await project.search('返金'),
      await project.index(),
    ]

    for (const { warnings } of receipts) expect(warnings).toEqual([expect.stringMatching(/^Not UTF-8.*: label.py.$/)])
    expect((await project.search('total')).warnings).toBeUndefined()
    expect((await project.cliReceipt(['context', '-'], { input: shiftJis })).warnings).toEqual([
      expect.stringContaining('the standard input'),
    ])
  })

  test('only a line feed ends a line, as for git', async () => {
    const project = repository({ 'sum.js': '// one\f// page\n// two\u2028 three\v\x85\n\nfunction total() {}\n' })
    const line = Number(project.git('grep', '-n', 'function total').split(':')[1])

    expect(line).toBe(4)
    expect(itemOf(await project.context('total', { level: 0 }), 'sum.js').windows[0].start).toBe(line)
    expect(placesOf(await project.search('function total'))).toEqual([`sum.js:${line}`])
    expect((await project.read(`sum.js:${line}`)).data.text).toBe('function total() {}')
  })

  test('a last line without a line feed counts', async () => {
    const project = repository({ 'end.py': 'x = 1\ndef last_one(): pass' })

    expect(placesOf(await project.search('last_one'))).toEqual(['end.py:2'])
    expect((await project.read('end.py')).data.ranges).toEqual([{ start: 1, end: 2 }])
  })

  test('no direction override is printed raw, from a file, a name or a commit', async () => {
    const project = repository({ 'a.py': '' })
    project.commit('Check \u2066access', { 'ac\u202ecess.py': 'def access(): # \u202e nimda \u2069\n' })

    for (const format of ['terminal', 'piped', 'json'])
      for (const [name, input] of [
        ['context', { task: 'access' }],
        ['search', { text: 'nimda' }],
        ['read', { ref: 'git:HEAD', level: 2 }],
        ['impact', { commit: 'HEAD' }],
        ['why', { subject: 'access' }],
        ['brief', { format: 'claude-hook' }],
      ]) {
        const { output } = await project.print(name, input, format)
        expect(output).toMatch(/<U\+20(?:2E|66)>|\\u20(?:2e|66)/)
        expect(output).not.toMatch(/[\u202a-\u202e\u2066-\u2069]/)
      }
    expect((await project.cliReceipt(['read', 'ac\u202ecess.py'])).data.text).toContain('\u202e nimda')
  })

  test('escape sequences in a file cannot steer the terminal', async () => {
    const project = repository({ 'alarm.js': 'function soundAlarm() {\n  print("\x1b[2J\x07")\n}\n' })

    for (const [name, input] of [
      ['context', { task: 'soundAlarm' }],
      ['search', { text: 'print' }],
      ['read', { ref: 'alarm.js' }],
    ])
      expect((await project.print(name, input)).output).toContain('"␛[2J␇"')
  })
})

describe('files that are left out', () => {
  test('symlinks are reported and refused, and the other files answer', async () => {
    const outside = plainFolder({ 'leak.js': 'function findMe() { return "outside" }\n' })
    const project = repository({ 'real.js': 'function findMe() {}\n' })
    project.link('dangling.js', 'nowhere.js').link('shared', outside.root).commit('Add links')

    expect(pathsOf(await project.context('findMe'))).toEqual(['real.js'])
    expect(pathsOf(await project.search('findMe'))).toEqual(['real.js'])
    expect(leftOutOf(await project.index())).toEqual({ symlink: ['dangling.js', 'shared'] })
    for (const ref of ['dangling.js', 'shared', 'shared/leak.js'])
      expect((await project.read(ref)).error).toMatchObject({
        code: 'refused',
        message: expect.stringContaining('symlink'),
      })
  })

  test('a 3 MB line does not get in the way of the source', async () => {
    const project = repository({
      'app.min.js': 'function addItem(a){return a};'.repeat(100_000),
      'src/cart.js': 'export function addItem(item) {\n  return item\n}\n',
    })

    expect(pathsOf(await project.context('addItem'))).toEqual(['src/cart.js'])
    expect(pathsOf(await project.search('addItem'))).toEqual(['src/cart.js'])
    expect(leftOutOf(await project.index())).toEqual({ minified: ['app.min.js'] })
    const { data } = await project.read('app.min.js')
    expect(data.text).toMatch(/^function addItem.{3000,4000}…\[clipped\]$/)
    expect(data.truncated).toBe(true)
  })

  test('a long line in ordinary source is clipped and marked, around the hit', async () => {
    const long = `const table = [${'1, '.repeat(400)}needleValue, ${'2, '.repeat(400)}]`
    const project = repository({ 'table.py': `${long}\n${numberedLines(5, (n) => `x${n} = ${n}`)}` })

    expect((await project.search('needleValue')).data.files[0].hits[0].text).toMatch(
      /^\[clipped\]….*needleValue.*…\[clipped\]$/,
    )
    expect(shownOf(await project.context('needleValue'), 'table.py')).toContain('…[clipped]')
  })

  test('binary and oversized files are counted, and do not stop the answer', async () => {
    const project = repository({
      'logo.png': Buffer.from('\x89PNG\0\0findMe', 'latin1'),
      'dump.sql': 'select findMe;\n'.repeat(300_000),
      'real.js': 'function findMe() {}\n',
    })
    const answer = await project.context('findMe')

    expect(pathsOf(answer)).toEqual(['real.js'])
    expect(answer.data.skipped).toBe(2)
    expect(leftOutOf(await project.index())).toEqual({ binary: ['logo.png'], too_large: ['dump.sql'] })
    expect((await project.read('logo.png')).error.message).toBe('logo.png is a binary file.')
    expect((await project.read('dump.sql')).error.message).toBe('dump.sql is larger than 4 MB.')
  })

  test('a named pipe in the place of a tracked file is not waited for', async () => {
    const project = repository({ 'pipe.js': 'function findMe() {}\n', 'real.js': 'function findMe() {}\n' })
    execFileSync('mkfifo', [project.remove('pipe.js').path('pipe.js')])

    expect(pathsOf(await project.context('findMe'))).toEqual(['real.js'])
    expect(pathsOf(await project.search('findMe'))).toEqual(['real.js'])
    expect(leftOutOf(await project.index())).toEqual({ unreadable: ['pipe.js'] })
  })

  // Permissions do not hold back root.
  test.skipIf(process.getuid?.() === 0)('a file without read permission is counted', async () => {
    const project = repository({ 'real.js': 'function findMe() {}\n' }).write({ 'locked.js': 'findMe()\n' })
    chmodSync(project.path('locked.js'), 0)

    expect(pathsOf(await project.search('findMe'))).toEqual(['real.js'])
    expect(leftOutOf(await project.index())).toEqual({ unreadable: ['locked.js'] })
  })
})

test('names and references in source are no secrets', async () => {
  const source = 'function signIn(form) {\n  const token = nextToken\n  login({ password: form.password })\n}'
  const project = repository({ 'login.js': `${source}\n` })

  expect(shownOf(await project.context('signIn'), 'login.js')).toBe(source)
  expect((await project.read('login.js')).data.text).toBe(source)
})
