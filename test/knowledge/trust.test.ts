import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { userConfigFolder } from '../../src/repo/cache/private-state.js'
import { repository } from '../support/project.js'

const REPLY = 'console.log(JSON.stringify({ text: "from the adapter" }))\n'
const TRACE = "require('node:fs').writeFileSync('.git/ran', '')\n"
const OTHERS = { 'src/app.js': '', 'app.py': '', 'app.go': '', 'tools/other.js': '', 'tools/tickets.json': '[]' }

const adapter = (name, ...command) => ({ name, command, ops: ['brief', 'read'], owns: [name] })
const hasAnswered = async (project) => JSON.stringify((await project.brief()).data).includes('from the adapter')

test.each([
  [
    ['node', 'tools/main.mjs'],
    {
      'tools/main.mjs': "import './a.js'\nawait import('../lib/b.js')\nread('tools/tickets.json')\n",
      'tools/a.js': "require('./c')\nrequire('./d.json')\nfork(join(__dirname, 'worker.js'))\n",
      'tools/c/index.js': "require('shadow')\n",
      'tools/d.json': '{}',
      'tools/worker.js': '',
      'lib/b.js': '',
      'node_modules/shadow/index.js': '',
    },
  ],
  [['node', '--require=./hook.cjs', '-e', "require('./tools/main')"], { 'hook.cjs': '', 'tools/main.js': '' }],
  [['node', 'tools/pkg'], { 'tools/pkg/start.js': '' }, { 'tools/pkg/package.json': { main: 'start.js' } }],
  [
    ['npm', 'run', '--silent', 'tickets'],
    { 'package.json': { scripts: { tickets: 'node t.js', pretickets: 'node p.js', other: 'node tools/other.js' } } },
    {},
    { 't.js': '', 'p.js': '' },
  ],
  [
    ['python3', '-m', 'tools.tickets'],
    {
      'tools/__init__.py': '',
      'tools/tickets.py': 'import sys\nsys.path.append("extra")\nimport far\ndef run():\n    from . import store\n',
      'tools/store.py': 'import_module("plugin")\n',
      'plugin.py': '',
      'extra/far.py': '',
    },
  ],
  [['./bin/tickets'], { 'bin/tickets': '#!/usr/bin/env python3\nimport helper\n', 'bin/helper.py': '' }],
  [
    ['sh', '-c', 'cd tools && ./run.sh'],
    { 'tools/run.sh': '. "$(dirname "$0")/settings"\nexec ruby "$HERE/t.rb"\n', 'tools/settings': 'A=1\n' },
    {},
    { 'tools/t.rb': "require_relative 'lib/u'\n", 'tools/lib/u.rb': '' },
  ],
  [
    ['make', '-s', 'tickets'],
    { Makefile: 'tickets:\n\tphp t.php\n', 't.php': "<?php require __DIR__ . '/u.php';", 'u.php': '' },
  ],
  [
    ['go', 'run', './cmd/t'],
    { 'go.mod': 'module shop\n', 'cmd/t/main.go': 'package main\nimport "shop/db"\n', 'db/db.go': 'package db\n' },
  ],
])('trust in %j covers the files that it runs, and no others', async (command, run, notRun = {}, more = {}) => {
  const project = repository({ ...OTHERS, ...run, ...notRun, ...more }).configure({
    adapters: [adapter('t', ...command)],
  })

  expect((await project.trust()).data.adapters[0].files).toEqual(Object.keys({ ...run, ...more }).sort())
})

test.each([
  ['its script', (project) => project.write({ 'tools/main.cjs': TRACE }), 'tools/main.cjs'],
  [
    'an import that the config ignores',
    (project) => project.write({ 'hidden/a/index.js': TRACE }),
    'hidden/a/index.js',
  ],
  ['a new file that shadows an import', (project) => project.write({ 'hidden/a.js': TRACE }), 'hidden/a.js'],
  ['what a link leads to', (project) => project.write({ 'real.js': TRACE }), 'real.js'],
])('after a change to %s, that adapter stays off until it is trusted again', async (_, change, changed) => {
  const project = repository({ 'tools/main.cjs': `require('../hidden/a')\nrequire('./link.js')\n`, 'real.js': '' })
    .write({ 'hidden/a/index.js': '', 'other.cjs': REPLY })
    .link('tools/link.js', '../real.js')
    .configure({
      source: { ignoredPaths: ['hidden'] },
      adapters: [adapter('team', process.execPath, 'tools/main.cjs'), adapter('other', process.execPath, 'other.cjs')],
    })
  await project.trust()
  expect((await project.write({ 'unrelated.js': '' }).trust({ show: true })).data.trusted).toBe(true)
  change(project)

  expect((await project.brief()).warnings).toEqual([expect.stringContaining(`The adapter team is off: ${changed} `)])
  expect(await hasAnswered(project)).toBe(true)
  expect((await project.read('team:1')).error.code).toBe('untrusted')
  expect(existsSync(project.path('.git/ran'))).toBe(false)
  const { trusted, adapters } = (await project.trust({ show: true })).data
  expect([trusted, adapters[0].changed[0], adapters[1].changed]).toEqual([false, changed, undefined])
  await project.trust()
  await project.brief()
  expect(existsSync(project.path('.git/ran'))).toBe(true)
})

test('a record of version 1 holds for the files that have not been written since', async () => {
  const project = repository({ 't.cjs': REPLY }).configure({ adapters: [adapter('team', process.execPath, 't.cjs')] })
  const digest = (text) => createHash('sha256').update(text).digest('hex')
  const file = join(userConfigFolder(), 'repo-context/trust', `${digest(project.root)}.json`)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(
    file,
    `{"version":1,"root":"${project.root}","config":"${digest(project.text('repo-context.json'))}"}\n`,
  )

  expect(await hasAnswered(project)).toBe(true)
  await setTimeout(50)
  expect(await hasAnswered(project.write({ 't.cjs': `${REPLY};` }))).toBe(false)
})

test('a password in an argument of the command is not shown', async () => {
  const project = repository({}).configure({ adapters: [adapter('team', 'tickets', '--password', 'tr0ub4dor')] })

  expect((await project.trust({ show: true })).data.adapters[0].command).toEqual(['tickets', '--password', '[masked]'])
})
