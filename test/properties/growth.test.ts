import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SourceFile } from '../../src/code/files/source-file.js'
import { pack } from '../../src/features/context/packing/pack.js'
import { overlapping } from '../../src/util/lines.js'
import { numberedLines, repository } from '../support/project.js'
import { runs } from './arbitraries.js'

// `npm run speed:growth` times these. Here the quick ways are held to the right answers.

const range = fc
  .tuple(fc.integer({ min: 1, max: 60 }), fc.nat(9))
  .map(([start, more]) => ({ start, end: start + more }))

test('the search for overlapping ranges finds what comparing with each does', () => {
  const property = fc.property(fc.array(range), range, (ranges, one) => {
    expect(overlapping(ranges)(one)).toBe(ranges.some(({ start, end }) => start <= one.end && one.start <= end))
  })
  fc.assert(property, runs(300))
})

test('ten times the budget takes the packer few more drafts', () => {
  const file = new SourceFile('a.txt', numberedLines(20_000, (line) => `line ${line}`).split('\n'))
  const excerpts = Array.from({ length: 2000 }, (_, at) => ({
    start: 10 * at + 1,
    end: 10 * at + 2,
    anchor: 1,
    value: 1,
  }))
  const offers = [{ file, reasons: [], weight: 1, standing: 'pinned', shows: 'source', excerpts }]
  const draftsFor = (windows) => {
    let drafts = 0
    const fits = ({ items }) => ++drafts > 0 && items[0].windows.length <= windows
    expect(pack(offers, { tokens: 1e6, windows: 1e6, brief: false, fits }).items[0].windows).toHaveLength(windows)
    return drafts
  }

  expect(draftsFor(1000)).toBeLessThan(2 * draftsFor(100))
})

test('many changed manifests select the tests of all their dependents, and no others', async () => {
  const manifest = (name, version, ...needs) => ({
    [`packages/${name}/package.json`]: {
      name,
      main: `v${version}.js`,
      dependencies: Object.fromEntries(needs.map((one) => [one, '*'])),
    },
  })
  const chain = (version) => ({
    ...manifest('a', version),
    ...manifest('b', version, 'a'),
    ...manifest('c', version, 'b'),
  })
  const project = repository({
    'package.json': { private: true, workspaces: ['packages/*'] },
    ...chain('1.0.0'),
    ...manifest('user', '1.0.0', 'c'),
    ...manifest('apart', '1.0.0'),
    'packages/user/a.test.js': "import 'node:test'\n",
    'packages/apart/a.test.js': "import 'node:test'\n",
  })
  const receipt = await project.write(chain('1.0.1')).tests()

  expect(receipt.data.tests.map(({ path }) => path)).toEqual(['packages/user/a.test.js'])
  expect(receipt.data.widened.map(({ to }) => to)).toEqual(['a', 'b', 'c'])
})

test('the lines of a commit are followed through many later hunks', async () => {
  const functions = (body) => numberedLines(60, (line) => `export function item${line}() { ${body(line)} }`)
  const project = repository({ 'a.js': functions(() => '') })
  const commit = project.commit('Change one', { 'a.js': functions((line) => (line === 48 ? 'changed()' : '')) })
  const later = project
    .text('a.js')
    .split('\n')
    .flatMap((text, at) => (at % 7 === 0 ? [] : at % 5 === 0 ? [text, '//', '//'] : text))
  project.write({ 'a.js': later.join('\n') })
  const [window] = (await project.context('', { commit })).data.items[0].windows

  expect(window.text.split('\n')[3]).toContain('changed()')
})
