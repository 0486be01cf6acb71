import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PathSet } from '../../src/features/knowledge/notes/globs.js'
import { fencesOf } from '../../src/languages/markdown/scanner.js'
import { pathMatcher } from '../../src/repo/files/path-matcher.js'
import { note } from '../support/notes.js'
import { plainFolder, repository } from '../support/project.js'
import { runs } from './arbitraries.js'

const line = fc.constantFrom(
  '',
  '# Retry',
  '## Limits',
  '```',
  '~~~js',
  '- Never retry twice.',
  'Retry like this:',
  '😀 retry '.repeat(120),
  '<!--',
  '-->',
  '| a  | b |',
  '---',
)
const markdown = fc.array(line, { maxLength: 40, size: 'max' }).map((lines) => lines.join('\n'))

const request = fc.record({
  command: fc.constantFrom(
    ['brief', {}],
    ['brief', { focus: 'src/a.ts retry' }],
    ['recall', { task: 'retry' }],
    ['recall', { task: 'retry', level: 0 }],
    ['recall', { scope: 'full' }],
    ['context', { task: 'retry', in: 'src' }],
  ),
  budget: fc.oneof(fc.integer({ min: 1, max: 250 }), fc.integer({ min: 250, max: 3000 })),
  format: fc.constantFrom('json', 'piped', 'terminal'),
})

test('brief, recall and context keep any budget with any notes, and leave no fence open', async () => {
  const property = fc.asyncProperty(
    fc.array(markdown, { minLength: 2, maxLength: 12 }),
    fc.array(request, { minLength: 12, maxLength: 12 }),
    async ([rules, ...bodies], requests) => {
      const notes = bodies.map((body, at) =>
        note(`n${at}`, { kind: at % 2 ? 'decision' : 'learning', paths: ['src'] }, body),
      )
      const project = repository(Object.assign({ 'AGENTS.md': rules, 'src/a.ts': 'retry()\n' }, ...notes))
      for (const {
        command: [name, input],
        budget,
        format,
      } of requests) {
        const print = (tokens) => project.print(name, { ...input, budget: tokens }, format)
        const first = await print(budget)
        const minimum = first.receipt.error?.message.match(/the minimum here is (\d+)/)?.[1]
        const { receipt, output } = minimum ? await print(Number(minimum)) : first

        expect(receipt.error).toBeUndefined()
        expect(Buffer.byteLength(output) / 4).toBeLessThanOrEqual(Number(minimum ?? budget))
        if (format === 'piped') expect(fencesOf(output.split('\n')).at(-1)).toBe('')
      }
    },
  )
  await fc.assert(property, runs(8))
})

test('the quick test of a glob never loses a path that the glob matches', async () => {
  const paths = ['a.ts', 'ab.js', 'src/a.ts', 'src/ab/b.ts', 'src/[id]/a.ts', 'lib/src/a.js', 'src/(a)/b', '.a/b.ts']
  const { root } = plainFolder(Object.fromEntries(paths.map((path) => [path, ''])))
  const part = fc.constantFrom(
    'src',
    'a',
    'b',
    '/',
    '/',
    '*',
    '**',
    '?',
    '.ts',
    '.',
    '{a,b}',
    '[ab]',
    '[id]',
    '(a)',
    '@(a|b)',
    '+(a)',
    '!(a)',
    './',
    '\\',
  )
  const property = fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 5 }), async (parts) => {
    const pattern = parts.join('')

    expect(await new PathSet(root, paths).matchedBy(pattern)).toEqual(
      paths.filter(await pathMatcher(root, [pattern])).sort(),
    )
  })
  await fc.assert(property, runs(2000))
})

test('why maps lines of an edited file to those of the commit', async () => {
  const edit = fc.array(fc.constantFrom('keep', 'keep', 'drop', 'insert'), { minLength: 8, maxLength: 8 })
  const project = repository()
  for (let count = 1; count <= 8; count++)
    project.commit(`line ${count}`, { 'a.txt': Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join('') })
  const property = fc.asyncProperty(edit, fc.nat(), async (edits, pick) => {
    const lines = edits.flatMap(
      (what, at) => ({ keep: [`line ${at + 1}`], drop: [], insert: [`new ${at}`, `line ${at + 1}`] })[what],
    )
    const kept = lines.filter((text) => text.startsWith('line'))
    fc.pre(kept.length > 0)
    const text = kept[pick % kept.length]
    const { data } = await project.write({ 'a.txt': `${lines.join('\n')}\n` }).why(`a.txt:${lines.indexOf(text) + 1}`)

    expect(data.commits.map(({ subject }) => subject)).toEqual([text])
  })
  await fc.assert(property, runs(15))
})
