import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseTask } from '../../src/ranking/task/task.js'
import { taskTextOf } from '../../src/ranking/task/text.js'
import { runs, word } from '../properties/arbitraries.js'
import { textOf } from './text.js'

const WORDS = [
  'refreshSession',
  'the',
  'cart',
  'größe',
  '注文',
  'constructor',
  '__proto__',
  'src/a.ts',
  'abc1234',
  '0',
  '42',
]
const MARKS = [
  ' ',
  ' ',
  '\n',
  '\t',
  '`',
  '```',
  '"',
  '.',
  '::',
  ':',
  '#',
  '(',
  ')',
  '[',
  '\\',
  '*',
  '<!--',
  '-->',
  '😀',
]
const task = textOf([...WORDS, ...MARKS, 'https://a.test/', 'at ', 'File "', '", line '], 30).map(taskTextOf)

test('any task gives usable terms, names and places', () => {
  fc.assert(
    fc.property(task, (text) => {
      const { title, terms, names, places, frames, quotation, text: read } = parseTask(text)
      const weights = [...terms.values()].map(Object.values)

      expect(weights.filter((each) => !each.every((one) => one >= 0 && one < 10) || !each.some(Boolean))).toEqual([])
      expect([...terms.keys(), ...names.keys()].filter((key) => !/^[^\0\n ]+$/.test(key))).toEqual([])
      expect([...places, ...frames].filter(({ path, line = 1 }) => path === '' || !(line >= 0))).toEqual([])
      expect(title.isWellFormed() && title.length <= 200 && !title.includes('\n')).toBe(true)
      if (quotation) expect(read).toMatch(quotation)
    }),
    runs(300),
  )
})

test('line ends, the form of accents and blank lines around a task change nothing', () => {
  fc.assert(
    fc.property(task, (text) => {
      const [{ terms, places, frames, long }, saved] = [text, `\n${text.replaceAll('\n', '\r\n')}\r\n`].map(parseTask)
      expect(saved).toMatchObject({ terms, places, frames, long })
      expect(parseTask(text.replaceAll('ö', 'o\u0308')).terms).toEqual(terms)
    }),
    runs(150),
  )
})

test('a cut never splits a character', () => {
  fc.assert(
    fc.property(fc.constantFrom(200, 1000, 100_000), fc.nat(2), (limit, short) => {
      const { title, text, terms } = parseTask(taskTextOf(`${'-'.repeat(limit - short)}😀😀`))
      expect([title, text, ...terms.keys()].filter((part) => !part.isWellFormed())).toEqual([])
    }),
    runs(20),
  )
})

const FRAMES = [
  (path, line, name) => `  File "${path}", line ${line}, in ${name}`,
  (path, line, name) => `    at async Some.${name} (${path}:${line}:7)`,
  (path, line, name) => `\tfrom ${path}:${line}:in 'Some#${name}'`,
]

test('a frame is found among any other lines', () => {
  const folders = fc.array(word, { minLength: 1, maxLength: 4 })
  fc.assert(
    fc.property(
      task,
      fc.constantFrom(...FRAMES),
      folders,
      fc.integer({ min: 1, max: 99_999 }),
      (text, frame, names, line) => {
        const path = `/${names.join('/')}.py`
        const { frames } = parseTask(`${text}\n${frame(path, line, 'refresh')}\n${text}`)
        expect(frames).toContainEqual({ path, line, function: 'refresh' })
      },
    ),
    runs(100),
  )
})
