import { expect, onTestFinished, test, vi } from 'vitest'
import { progressBar } from '../../src/frontends/cli/progress.js'

/** What the bar writes for reports that are made at the given milliseconds. */
function writtenFor(...reports) {
  const clock = vi.spyOn(performance, 'now')
  onTestFinished(() => clock.mockRestore())
  const written = []
  const report = progressBar({ write: (text) => written.push(text) })
  for (const [time, ...progress] of reports) {
    clock.mockReturnValue(time)
    report(...progress)
  }
  return written
}

const bar = (filled) => '█'.repeat(filled).padEnd(24, '░')

test('work that ends soon shows no bar', () => {
  expect(writtenFor([0, 0, 4], [199, 3, 4], [500, 4, 4])).toEqual([])
})

test('longer work is drawn at most ten times a second, and wiped at its end', () => {
  const work = { doing: 'Searching', things: 'cases' }

  expect(writtenFor([0, 0, 4], [200, 1, 4], [299, 2, 4], [300, 3, 4, work], [301, 4, 4], [302, 4, 4])).toEqual([
    `\rIndexing ${bar(6)} 1/4 files\x1b[K`,
    `\rSearching ${bar(18)} 3/4 cases\x1b[K`,
    '\r\x1b[K',
  ])
})
