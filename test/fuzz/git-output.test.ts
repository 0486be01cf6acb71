import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Repository } from '../../src/repo/repository.js'
import { readBlobs } from '../../src/repo/git/blobs.js'
import { readCommit } from '../../src/repo/git/commits.js'
import { diffOfCommit, pathsBetween } from '../../src/repo/git/diff.js'
import { recentEdits } from '../../src/repo/git/edits.js'
import { readStatus } from '../../src/repo/git/git-status.js'
import { describeCommits } from '../../src/repo/git/log.js'
import { messagesOf } from '../../src/repo/git/messages.js'
import { PastSnapshots } from '../../src/repo/files/past-snapshot.js'
import { removalsIn } from '../../src/repo/files/renames.js'
import { runs } from '../properties/arbitraries.js'
import { repository } from '../support/project.js'
import { fileName, textOf } from './text.js'

/** Lines that look like git's own. */
const line = fc.constantFrom(
  'diff --git a/x b/x',
  '@@ -1 +1 @@',
  '-- a/x',
  '++ b/x',
  '\\ No newline',
  'rename to x',
  '',
  'x\ry',
)
const lines = fc.array(line, { maxLength: 4 })

const file = fc.record({
  folder: fc.constantFrom('', '', 'in/', 'x b/'),
  name: fileName,
  change: fc.constantFrom('added', 'deleted', 'modified', 'renamed'),
  before: lines,
  after: lines,
})
const files = fc.uniqueArray(file, { selector: ({ name }) => name, minLength: 6, maxLength: 12 })
const subject = textOf(['/', ' ', ':100644', '%s', 'é', '\t', '"', '\x1e'], 5).map(
  (text) => `/${text.replace(/[\0\r\n]/g, '')}.`,
)

const sorted = (list) => [...list].sort()

test('git is understood whatever the names, texts and messages are', async () => {
  await fc.assert(
    fc.asyncProperty(files, subject, async (chosen, subject) => {
      const [before, after, changes] = [{}, {}, []]
      chosen.forEach(({ folder, name, change, ...sides }, at) => {
        // No two files are alike, or git would take one for the other.
        const textAt = (side) => `${`${at}${side} `.repeat(200)}\n${sides[side].map((text) => `${text}\n`).join('')}`
        const oldPath = folder + name
        const path = change === 'renamed' ? `moved/${name}` : oldPath
        if (change !== 'added') before[oldPath] = textAt('before')
        if (change !== 'deleted') after[path] = textAt(change === 'renamed' ? 'before' : 'after')
        changes.push({ path, oldPath, change })
      })
      const touched = sorted(new Set(changes.flatMap(({ path, oldPath }) => [path, oldPath])))
      const project = repository(before)
      for (const path of Object.keys(before)) project.remove(path)
      const opened = await Repository.open(project.write(after).root)
      const { workTree } = opened

      expect(sorted((await readStatus(workTree)).map(({ path }) => path))).toEqual(touched)
      const present = await opened.takeSnapshot()
      expect(sorted(present.listing.files.keys())).toEqual(sorted(Object.keys(after)))
      const past = await new PastSnapshots(() => false, present.cache).take(present, workTree)
      expect(
        Object.fromEntries([...past.listing.files.keys()].map((path) => [path, past.reader.unmaskedText(path)])),
      ).toEqual(before)

      const sha = project.commit(`${subject}\n\n/body\n${subject}`)
      const commit = await readCommit(workTree, sha, sha)
      expect(commit).toMatchObject({ parent: workTree.head, message: `${subject}\n\n/body\n${subject}` })
      expect(await messagesOf(workTree, ['-1'])).toMatchObject([{ sha, subject, body: `/body\n${subject}` }])
      const [logged] = await describeCommits(workTree, [sha, workTree.head])
      expect([logged.subject, sorted(logged.paths)]).toEqual([subject, touched])
      const [edit] = await recentEdits(workTree, sha, 2)
      expect([edit.subject, sorted(edit.files.map(({ path }) => path))]).toEqual([subject, touched])
      expect(sorted(await pathsBetween(workTree, workTree.head, sha))).toEqual(touched)
      const gone = Object.keys(before).filter((path) => !(path in after))
      expect(sorted((await removalsIn(workTree, sha)).map(({ from }) => from))).toEqual(sorted(gone))

      const diffs = await diffOfCommit(workTree, commit, 1)
      const summary = (list) => sorted(list.map(({ path, oldPath, change }) => JSON.stringify([path, oldPath, change])))
      expect(summary(diffs)).toEqual(summary(changes))
      const blobs = await readBlobs(
        workTree,
        diffs.flatMap(({ newBlob }) => newBlob ?? []),
      )
      for (const { path, oldPath, newBlob, hunks } of diffs.filter(({ change }) => change !== 'renamed')) {
        expect(blobs.get(newBlob)?.toString()).toBe(after[path])
        expect(patched(before[oldPath] ?? '', after[path] ?? '', hunks)).toBe(after[path] ?? '')
      }
    }),
    runs(5),
  )
})

/** Hunks hold no text, so added lines are taken from the result, at the places that the hunks name. */
function patched(before, after, hunks) {
  const [old, fresh] = [before, after].map((text) => text.match(/[^\n]*\n/g) ?? [])
  const result = []
  let done = 0
  for (const { oldStart, oldCount, newStart, signs } of hunks) {
    result.push(...old.slice(done, (done = oldStart - Number(oldCount > 0))))
    let row = newStart - 1
    for (const sign of signs) {
      if (sign !== '-') result.push(sign === '+' ? fresh[row] : old[done])
      if (sign !== '-') row++
      if (sign !== '+') done++
    }
  }
  return [...result, ...old.slice(done)].join('')
}
