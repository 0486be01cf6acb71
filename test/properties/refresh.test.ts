import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { plainFolder, repository } from '../support/project.js'
import { content, files, path, runs, task, word } from './arbitraries.js'

/** With enough files that never change, an edit goes to the overlay instead of causing a rebuild. */
const BALLAST = Object.fromEntries(
  Array.from({ length: 30 }, (_, n) => [`lib/steady${n}.ts`, `export function steady${n}(order, user) {}\n`]),
)

const step = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(fc.constant('write'), path, content) },
  fc.tuple(fc.constant('remove'), path),
  fc.tuple(fc.constant('rename'), path, path),
  fc.tuple(fc.constant('commit'), task),
  fc.tuple(fc.constantFrom('stage', 'discard', 'undoCommit')),
)

const STEPS = {
  write: (project, file, text) => project.write({ [file]: text }),
  remove: (project, file) => existsSync(project.path(file)) && project.remove(file),
  rename(project, from, to) {
    if (from !== to && existsSync(project.path(from)))
      project.write({ [to]: readFileSync(project.path(from)) }).remove(from)
  },
  commit: (project, subject) => project.commit(`Fix ${subject}`),
  stage: (project) => project.git('add', '--all'),
  discard: (project) => project.git('reset', '--hard'),
  undoCommit: (project) =>
    project.git('rev-list', '--count', 'HEAD') !== '1' && project.git('reset', '--hard', 'HEAD~'),
}

function copyWithoutCache(project) {
  const copy = plainFolder()
  cpSync(project.root, copy.root, { recursive: true })
  rmSync(copy.path('.git/repo-context'), { recursive: true })
  return copy
}

test('a refreshed index answers as a fresh one', async () => {
  const rounds = fc.array(fc.tuple(fc.array(step, { minLength: 1, maxLength: 3 }), task, word), {
    minLength: 4,
    maxLength: 4,
  })
  const property = fc.asyncProperty(files, rounds, async (tree, changes) => {
    const project = repository({ ...BALLAST, ...tree })
    // A file that was written a moment ago is read again by every call, which would hide a stale entry.
    const settle = () => setTimeout(30)
    await settle()
    await project.index()
    for (const [steps, question, text] of changes) {
      for (const [name, ...args] of steps) STEPS[name](project, ...args)
      await settle()
      const ask = async (asked) => [
        await asked.print('context', { task: question, strategy: 'ranked' }, 'json'),
        await asked.print('search', { text }, 'json'),
      ]

      expect(await ask(project)).toEqual(await ask(copyWithoutCache(project)))
    }
  })
  await fc.assert(property, runs(8))
})
