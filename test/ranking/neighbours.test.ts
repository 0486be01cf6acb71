import { expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'

const filler = (name) => numberedLines(12, (n) => `def ${name}_${n}(value):\n    value += ${n}\n    return value\n\n`)

const FILES = {
  'shop/invoice.py': `import json
from shop.documents import Document
from shop.money import quantize

class Invoice(Document):
    def total_with_discount(self, discount):
        json.dumps(discount)
        return quantize(self.total - discount)
`,
  'shop/documents.py': 'class Document:\n    def save(self):\n        return True\n',
  'shop/money.py': `${filler('before')}def quantize(amount):\n    cents = int(amount * 100)\n    return cents / 100\n\n${filler('after')}`,
  'shop/formats/json.py': 'def dumps(value):\n    return str(value)\n',
  'shop/weather.py': 'def forecast(day):\n    return day\n',
}

const ISSUE = `The invoice total is off with a discount

When I give an invoice a discount, the total with that discount comes out slightly too small, every single time.`

test('the callee and the base class of the best lines are found, though they share no word with the task', async () => {
  const receipt = await repository(FILES).context(ISSUE)

  expect(pathsOf(receipt)[0]).toBe('shop/invoice.py')
  expect(pathsOf(receipt).slice(1).sort()).toEqual(['shop/documents.py', 'shop/money.py'])
  expect(itemOf(receipt, 'shop/documents.py').reasons).toEqual(['callee'])
  expect(shownOf(receipt, 'shop/money.py')).toContain('def quantize(amount):')
})

test('a file that changes with the best one is found', async () => {
  const project = repository(FILES)
  for (const n of [1, 2, 3]) {
    const grown = (path) => [path, `${project.text(path)}# ${n}\n`]
    project.commit('Work', Object.fromEntries(['shop/invoice.py', 'shop/weather.py'].map(grown)))
  }

  expect(itemOf(await project.context(ISSUE), 'shop/weather.py').reasons).toEqual(['history'])
})

test('--in holds against references', async () => {
  expect(pathsOf(await repository(FILES).context(ISSUE, { in: ['shop/invoice.py'] }))).toEqual(['shop/invoice.py'])
})

test('a neighbour whose commits alone have a word of the task does not tower over the files that hold it', async () => {
  const project = repository(FILES)
  for (let n = 0; n < 12; n++) project.commit('Work', { 'notes.txt': `${n}\n` })
  project.commit('Slightly small', { 'shop/documents.py': `${FILES['shop/documents.py']}# 1\n`, 'shop/money.py': '' })

  expect(pathsOf(await project.context(ISSUE))[0]).toBe('shop/invoice.py')
})
