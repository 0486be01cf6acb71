import { expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { placesOf } from '../support/receipts.js'

const [RIGHT, WRONG] = ['Xk4heron8Qw2', 'Xk4egret8Qw2']

function projectWith(secret) {
  const project = repository({ 'db.yml': `pool_size: 5\npassword: ${secret}\n` })
  project.commit(`Connect with password=${secret}`, { 'db.py': `def connect():\n    login(password="${secret}")\n` })
  return project
}

test.each([
  ['search', { text: 'Xk4h' }],
  ['search', { text: RIGHT, word: true }],
  ['search', { text: 'password.{1,3}Xk4[a-g]', regex: true }],
  ['search', { text: `pool_size: 5\npassword: Xk4h` }],
  ['context', { task: 'heron' }],
  ['context', { task: RIGHT }],
  ['context', { task: 'login password Xk4heron8Qw2 connect' }],
  ['context', { task: 'Xk4h', strategy: 'exact' }],
  ['where', { concept: 'heron' }],
  ['why', { subject: 'heron' }],
  ['recall', { task: 'heron' }],
])('%s %j answers the same whether or not it guesses the secret', async (name, input) => {
  const answers = []
  for (const secret of [RIGHT, WRONG]) answers.push((await projectWith(secret).print(name, input)).output)

  expect(answers[0]).toBe(answers[1])
})

test('the rest of a masked line, and the mask itself, can be searched', async () => {
  const project = projectWith(RIGHT)

  expect(placesOf(await project.search('password: [masked]'))).toEqual(['db.yml:2'])
  expect(placesOf(await project.search('login\\(.*\\)$', { regex: true }))).toEqual(['db.py:2'])
})
