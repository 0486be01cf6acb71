import { expect, test } from 'vitest'
import { idsOf, placedProblemsOf } from '../support/notes.js'
import { repository } from '../support/project.js'

const nygard = (title, status) =>
  `# ${title}\n\nDate: 2020-01-02\n\n## Status\n\n${status}\n\n## Context\n\nJobs get lost.\n\n## Decision\n\nWe will do it. Soon.\n`

test.each([
  [nygard('4. Use cron', 'Accepted'), 'accepted', true],
  [
    nygard('4. Use cron', 'Accepted\n\nSupersedes [1. Old](0001-old.md)\n\nAmended by [9. Rejected things](0009.md)'),
    'accepted',
    true,
  ],
  [nygard('4. Use cron', 'Accepted\n\nSuperseded by [5. New](0005-new.md)'), 'superseded', false],
  [nygard('ADR-004: Use cron', '<!-- proposed | rejected -->\n✅ **Accepted** on 2020-01-05'), 'accepted', true],
  [nygard('ADR 4 - Use cron', '~~Accepted~~ Deprecated'), 'deprecated', false],
  [nygard('Use cron', 'Accepted, partially superseded by ADR 9'), 'accepted', true],
  [nygard('Use cron', '- Proposed 2020-01-01\n- Rejected 2020-02-01'), 'rejected', false],
  ['---\nstatus: "superseded by ADR-0123"\ndate: 2020-01-02\n---\n# Use cron\n', 'superseded', false],
  ['---\nstatus: superseded by [ADR-5: New](0005.md)\ndate: 2020-01-02\n---\n# Use cron\n', 'superseded', false],
  ['---\nstatus: on hold\ndate: 2020-01-02\nnav_order: 3\n---\n# Use cron\n', 'on hold', true],
  ['# Use cron\n\n* Status: proposed <!-- optional -->\n* Date: 2020-01-02\n', 'proposed', true],
  ['Use cron\n========\n\n**Status:** Rejected\n**Date:** 2020/01/02\n', 'rejected', false],
  ['# Use cron\n\n| Status | Obsolete |\n|--|--|\n| Date | 2020-01-02 |\n', 'obsolete', false],
  ['# Use cron\n\nDate: 2020-01-02\n\n## Options\n\n```\nStatus: rejected\n## Status\nRejected\n```\n', 'active', true],
])('an ADR is read with its title, status and date (%#)', async (text, status, active) => {
  const { data } = await repository({ 'doc/adr/0004-x.md': text }).notes()

  expect(data.notes).toMatchObject([
    { id: '0004-x', kind: 'decision', source: 'adr', title: 'Use cron', date: '2020-01-02', status, active },
  ])
})

test('a status is read however it is dressed, and only where it is about this record', async () => {
  const inSection = (text) => `## Status\n\n${text}`
  const forms = {
    accepted: [
      '* Status: accepted <!-- proposed | rejected | superseded by ADR-5 -->',
      '- Status: Accepted\n- Superseded by:',
      ...[
        'Accepted\n\nSuperseded by: N/A',
        '- [x] Accepted\n- [ ] Superseded',
        'Accepted. The old job is replaced by this.',
      ].map(inSection),
      ...[
        'Accepted (this superseded ADR-3)',
        'Accepted, superseded in part by ADR-11',
        'Accepted\n\nRejected options are below.',
      ].map(inSection),
      inSection('2023-01-01 Rejected\n2024-03-01 Accepted'),
    ],
    superseded: [
      '- Status: Accepted\n- Superseded by: [ADR-11](0011.md)',
      '> [!WARNING]\n> Superseded by [11](0011.md)',
      inSection('Replaced by ADR 3'),
      inSection('Superseded by [队列](0011.md)'),
    ],
    rejected: [
      '| Status | Date | Author |\n|--|--|--|\n| Rejected | 2020-01-01 | A |',
      '## Metadata\n\n- Status: Rejected',
      '**Date:** 2024-01-01 | **Status:** Rejected',
      '📌 **Status:** Rejected',
      '**Status**\n\nRejected',
      ...['Status: Rejected', ':x: Rejected', 'Not accepted'].map(inSection),
    ],
    deprecated: [
      'This ADR is deprecated.',
      'Accepted → Deprecated',
      'Accepted 2020-01-01, deprecated 2023-04-01',
      '2024-03-01 Deprecated\n2023-01-01 Accepted',
    ].map(inSection),
    'in limbo': [inSection('In limbo')],
  }
  const cases = Object.entries(forms).flatMap(([status, texts]) =>
    texts.map((text) => [`# Title\n\n${text}\n`, status]),
  )
  cases.push(['+++\ntitle = "Title"\nstatus = "cancelled"\n+++\n', 'cancelled'])
  const project = repository(Object.fromEntries(cases.map(([text], at) => [`doc/adr/${100 + at}-x/README.md`, text])))
  const { notes } = (await project.notes({ limit: 100 })).data

  expect(cases.map(([text], at) => [text, notes.find(({ id }) => id === `${100 + at}-x`).status])).toEqual(cases)
  expect((await project.checkNotes()).data.problems).toMatchObject([
    { line: 3, message: expect.stringContaining('unknown status in limbo') },
  ])
})

test('ADR folders are found by convention and by the settings of their tools, without their templates', async () => {
  const records = [
    'doc/adr/0001-a.md',
    'docs/decisions/ui/0002-b.md',
    'design/log/0003-c.md',
    'pkg/log/20240101-d.md',
    'top/20240102-e.md',
    'doc/adr/0007-template-engine.md',
  ]
  const others = [
    'doc/adr/README.md',
    'doc/adr/templates/mine.md',
    'docs/decisions/adr-template.md',
    'docs/decisions/index.md',
    'doc/adr/0000-template.md',
    'test/fixtures/doc/adr/0001-z.md',
    'vendor/x/docs/adr/0001-z.md',
    'site/decisions/court.md',
  ]
  const project = repository({
    ...Object.fromEntries([...records, ...others].map((path) => [path, '# Title\n'])),
    '.adr-dir': 'design/log\n',
    '.log4brains.yml': 'project:\n  adrFolder: ./top\n  packages:\n    - path: ./pkg\n      adrFolder: ./pkg/log\n',
    'pkg/a.ts': '',
  })

  expect((await project.notes()).data.notes.map(({ path }) => path).sort()).toEqual(records.sort())
  expect(idsOf(await project.why('pkg/a.ts'))).toEqual(['20240101-d'])
})

test('a link or a number on the new record retires the old one, and a dead link only warns', async () => {
  const project = repository({
    'doc/adr/0001-a.md': nygard('1. A', 'Accepted'),
    'doc/adr/0002-b.md': nygard('2. B', 'Accepted\n\nSupercedes [1. A](0001-a.md)'),
    'doc/adr/0003-c.md': '# C\n\n## Links\n\n- Supersedes ADR-0002 and [gone](0009-gone.md)\n',
    'doc/adr/0004-d.md': '# D\n\nSupersedes the retry rule of ADR-0003.\n',
  })

  expect(idsOf(await project.recall('', { scope: 'full' }))).toEqual(['0004-d', '0003-c'])
  expect(placedProblemsOf(await project.checkNotes())).toEqual(['doc/adr/0003-c.md:5 warning unknown_id'])
  expect((await project.read('kx:ADR-2')).data.path).toBe('doc/adr/0002-b.md')
})

test('a record that is a folder is found by its number', async () => {
  const project = repository({
    'doc/adr/0012-queues/README.md': '# Queues\n',
    'doc/adr/0013-b.md': '# B\n\nSupersedes ADR-12\n',
  })

  expect((await project.read('kx:ADR-12')).warnings).toEqual(['This note is superseded by kx:0013-b.'])
})

test('a table under the title is recalled, unless it holds the fields', async () => {
  const options = '| Option | Cost |\n|--|--|\n| cron | low |'
  const project = repository({
    'doc/adr/0001-a.md': `# Cron\n\n| | |\n|--|--|\n| Status | Proposed |\n| Owner | Ops |\n\n${options}\n\n## Decision\n\nYes.\n`,
  })

  expect((await project.recall('cron')).data.notes).toMatchObject([
    { status: 'proposed', text: `${options}\n\n### Decision\n\nYes.` },
  ])
})

test('records of one name in two folders get two ids', async () => {
  const project = repository({ 'api/doc/adr/0001-record.md': '# Api\n', 'doc/adr/0001-record.md': '# Top\n' })

  expect((await project.read('kx:0001-record')).data.text).toBe('# Top')
  expect((await project.read('kx:api/doc/adr/0001-record')).data.text).toBe('# Api')
  expect((await project.checkNotes({ strict: true })).status).toBe('ok')
})

test('an ADR is summed up by its decision, and recalled without its header', async () => {
  const project = repository({
    'doc/adr/0001-a.md': nygard('1. A', 'Accepted'),
    'doc/adr/0002-b.md':
      '# B\n\n## Decision Outcome\n\nChosen option: "Cron", because\n\n* it is there\n* it is dull\n',
  })

  expect((await project.brief()).data.sections[0].lines).toEqual([
    '- A: We will do it. [kx:0001-a]',
    '- B: Chosen option: "Cron", because it is there; it is dull [kx:0002-b]',
  ])
  expect((await project.recall('jobs')).data.notes[0].text).toBe(
    '### Context\n\nJobs get lost.\n\n### Decision\n\nWe will do it. Soon.',
  )
})
