import { beforeAll, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'

let project
beforeAll(() => {
  project = repository({
    'src/button.ts':
      'export function renderButton(button) {\n  return button.disabled ? "grey" : button.color + button.padding\n}\n',
    'src/install.ts': 'export function installPlugin(node, version) {\n  return node.install(version)\n}\n',
    'src/timeout.ts': 'export function retryAfterTimeout(request) {\n  return request.retry()\n}\n',
    'styles/controls.scss': '.button {\n  color: blue;\n  padding: 4px;\n}\n',
    'docs/start.md': '# Getting started\n\nInstall the plugin, and restart.\n',
    '.github/workflows/main.yml': 'jobs:\n  build:\n    strategy:\n      matrix:\n        node: [18, 20]\n',
    'test/timeout.test.ts': "test('retries after a timeout', () => retryAfterTimeout(request))\n",
    'ops/shipping.toml': 'lanes = 1\n',
  })
  for (const lanes of [2, 3, 4]) project.commit('Widen the retry lanes', { 'ops/shipping.toml': `lanes = ${lanes}\n` })
  project.commit('Note the restart', { 'NOTICE.txt': 'Notice\n' })
})

test.each([
  ['Adjust the padding and color of the button', 'styles/controls.scss'],
  ['Clarify that the plugin needs a restart', 'docs/start.md'],
  ['Run CI on node 22 too', '.github/workflows/main.yml'],
  ['Fix the flaky timeout test', 'test/timeout.test.ts'],
  ['Widen the retry lanes once more', 'ops/shipping.toml'],
  ['A disabled button throws when it is rendered', 'src/button.ts'],
  ['where is a plugin installed', 'src/install.ts'],
  ['how is a request retried after a timeout', 'src/timeout.ts'],
])('"%s" is about %s', async (task, path) => {
  expect(pathsOf(await project.context(task))[0]).toBe(path)
})
