import fc from 'fast-check'
import { expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { pathsOf, placesOf } from '../support/receipts.js'
import { contextInput, files, runs, word } from './arbitraries.js'

const linesOf = (content) => content.replace(/\r?\n$/, '').split(/\r?\n/)

/** A clipped line is put back whole, if what is left of it is the start of the line on disk. */
function unclipped(shown, onDisk) {
  const kept = /^(.+)…\[clipped\]$/s.exec(shown)?.[1]
  return kept && onDisk?.startsWith(kept) ? onDisk : shown
}

test("windows hold exactly the file's lines, never overlap, and keep the limits", async () => {
  const request = fc.tuple(contextInput, fc.integer({ min: 200, max: 4000 }))
  const property = fc.asyncProperty(
    files,
    fc.array(request, { minLength: 6, maxLength: 6 }),
    async (tree, requests) => {
      const project = repository(tree)
      for (const [{ task, ...options }, budget] of requests) {
        const receipt = await project.context(task, { ...options, budget })
        const { items } = receipt.data
        const grown = items.flatMap(({ windows }) => windows).filter(({ start, end }) => end > start)

        expect(new Set(pathsOf(receipt)).size).toBe(items.length)
        expect(items.length).toBeLessThanOrEqual(options.limit ?? 10)
        expect(grown.length).toBeLessThanOrEqual(options.level === 0 ? 0 : (options.symbolLimit ?? 12))
        for (const { path, windows } of items) {
          windows.forEach(({ start, end, text }, at) => {
            const onDisk = linesOf(tree[path]).slice(start - 1, end)

            expect(start).toBeGreaterThan(windows[at - 1]?.end ?? 0)
            expect(onDisk).toHaveLength(end - start + 1)
            expect(text.split('\n').map((line, row) => unclipped(line, onDisk[row]))).toEqual(onDisk)
          })
        }
      }
    },
  )
  await fc.assert(property, runs(12))
})

test('search finds the lines that hold the text, and no others', async () => {
  const property = fc.asyncProperty(files, word, async (tree, text) => {
    const holding = Object.entries(tree).flatMap(([path, content]) =>
      linesOf(content).flatMap((line, row) => (line.toLowerCase().includes(text) ? [`${path}:${row + 1}`] : [])),
    )
    const receipt = await repository(tree).search(text, { limit: 10_000, budget: 1_000_000 })

    expect(placesOf(receipt).sort()).toEqual(holding.sort())
    expect(receipt.data).toMatchObject({ total: holding.length, omitted: 0 })
  })
  await fc.assert(property, runs(12))
})
