import { expect, test } from 'vitest'
import { idsOf, note } from '../support/notes.js'
import { repository } from '../support/project.js'

test('an ADR that is "Superceded" is inactive', async () => {
  const project = repository({
    'doc/adr/0004-use-cron.md':
      '# 4. Use cron\n\n## Status\n\nSuperceded by [5. Use queues](0005-use-queues.md)\n\n## Decision\n\nJobs run by timetable.\n',
    'doc/adr/0005-use-queues.md': '# 5. Use queues\n\n## Status\n\nAccepted\n\n## Decision\n\nJobs wait in line.\n',
  })
  const requests = [
    ['brief', {}],
    ['recall', { task: 'jobs' }],
    ['recall', { task: 'jobs', level: 0 }],
    ['recall', { scope: 'full' }],
  ]

  for (const [name, input] of requests) {
    const { output } = await project.print(name, input)
    expect(output).toContain('Use queues')
    expect(output).not.toMatch(/cron|timetable/)
  }
})

test('two ADRs of one day are two active decisions', async () => {
  const project = repository({
    'docs/adr/20240105-a.md': '# A\n\n- Status: accepted\n',
    'docs/adr/20240105-b.md': '# B\n\n- Status: accepted\n',
  })

  expect(idsOf(await project.recall('', { scope: 'full' }))).toEqual(['20240105-b', '20240105-a'])
  expect((await project.checkNotes({ strict: true })).data).toEqual({ notes: 2, problems: [] })
})

test('a Cursor rule with an unquoted glob is included', async () => {
  const project = repository({
    '.cursor/rules/ts.mdc': '---\ndescription:\nglobs: *.ts\nalwaysApply: false\n---\nNo any.\n',
    'a.ts': '',
  })

  expect((await project.print('brief', { focus: 'a.ts' })).output).toContain(
    '## Rules: .cursor/rules/ts.mdc\nNo any.\n',
  )
  expect((await project.print('brief', {})).output).not.toContain('No any.')
})

test.each(['bytes', 'o200k'])('the hook stays under 10,000 characters with a large budget in %s', async (tokenizer) => {
  const notes = Array.from({ length: 300 }, (_, at) =>
    note(`rule-${at}`, {}, 'Something that everybody working here should understand and remember.'),
  )
  const project = repository(Object.assign({ 'docs/knowledge/bad.md': 'x' }, ...notes)).configure({
    brief: { budgetTokens: 5000 },
  })
  const { stdout, stderr, code } = await project.cli(['brief', '--format', 'claude-hook', '--tokenizer', tokenizer])

  expect(code).toBe(0)
  expect(stdout.length).toBeLessThan(10_000)
  expect(stdout.length).toBeGreaterThan(9000)
  expect(JSON.parse(stdout)).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: expect.stringMatching(/\n… \d+ more\n/) },
  })
  expect(stderr).toContain('docs/knowledge/bad.md:1')
})
