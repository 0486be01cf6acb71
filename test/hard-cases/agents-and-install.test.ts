import { lstatSync } from 'node:fs'
import { parse } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { treeOf } from '../support/files.js'
import { plainFolder } from '../support/project.js'
import { mcpClient } from '../support/servers.js'
import { shop } from '../support/shop.js'

// What happens without ripgrep is in commands/search-without-ripgrep.test.ts.

test("Cursor's config keeps its comment and its other server, and gets its bytes back", async () => {
  const text = '{\n  // Our database.\n  "mcpServers": {\n    "db": { "command": "db" } // Read-only.\n  }\n}\n'
  const project = shop({ '.cursor/mcp.json': text })
  await project.cli(['setup', 'cursor'])
  const once = project.text('.cursor/mcp.json')
  await project.cli(['setup', 'cursor'])

  expect(project.text('.cursor/mcp.json')).toBe(once)
  expect(Object.keys(parse(once).mcpServers)).toEqual(['db', 'repo-context'])
  expect(once).toMatch(/\/\/ Our database\.[^]*\/\/ Read-only\./)
  await project.cli(['setup', 'cursor', '--remove'])
  expect(project.text('.cursor/mcp.json')).toBe(text)
})

test.each([[[]], [['--remove']], [['--force']]])(
  'a config that cannot be parsed is left alone with %j',
  async (flags) => {
    const project = shop({ '.cursor/mcp.json': '{\n  "mcpServers": {\n' })
    const before = treeOf(project)
    const { code, stderr } = await project.cli(['setup', 'cursor', ...flags])

    expect([code, stderr]).toEqual([1, expect.stringContaining('.cursor/mcp.json:3 cannot be merged into')])
    expect(treeOf(project)).toEqual(before)
  },
)

test('a rule file that is a link stays one, and its target gets the lines once', async () => {
  const project = shop({ 'docs/agents.md': '# Rules\n' })
    .link('AGENTS.md', 'docs/agents.md')
    .link('CLAUDE.md', 'AGENTS.md')
  const before = treeOf(project)
  for (const client of ['codex', 'codex', 'claude']) await project.setup(client, { rules: true })

  expect(lstatSync(project.path('AGENTS.md')).isSymbolicLink()).toBe(true)
  expect(project.text('docs/agents.md').match(/## Finding code/g)).toHaveLength(1)
  for (const client of ['codex', 'claude']) await project.setup(client, { remove: true })
  expect(treeOf(project)).toEqual(before)
})

test('started in a home folder, mcp connects, indexes nothing, and its hint names --root', async () => {
  const home = plainFolder({ 'diary.txt': 'totalPrice\n' })
  const before = treeOf(home)
  const { client, refused } = await mcpClient(home, [], {
    env: { HOME: home.root, XDG_CACHE_HOME: home.path('.cache') },
  })

  expect((await client.listTools()).tools).toHaveLength(13)
  expect(await refused('context_pack', { task: 'totalPrice' })).toMatch(/^hint: .*--root/m)
  expect(treeOf(home)).toEqual(before)
})

test('a budget in digits is a number, one in words is an error, and the server lives on', async () => {
  const { call, refused } = await mcpClient(shop())
  const task = 'totalPrice'

  expect(await call('context_pack', { task, budget: '1500' })).toBe(await call('context_pack', { task, budget: 1500 }))
  expect(Buffer.byteLength(await call('context_pack', { task, budget: '100' }))).toBeLessThanOrEqual(400)
  expect(await refused('context_pack', { task, budget: 'lots' })).toContain('budget must be a number, not "lots"')
  expect(await call('context_pack', { task })).toContain('src/cart/price.ts')
})
