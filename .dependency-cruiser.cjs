/** From the top down. A folder may import from its own layer and from those below. */
const LAYERS = [
  ['cli', 'mcp', 'http', 'index.ts'],
  ['serving'],
  ['commands'],
  ['evidence'],
  ['change', 'knowledge', 'context', 'search', 'read', 'explore', 'upkeep', 'agents'],
  ['retrieval', 'packing', 'map'],
  ['graph', 'workspaces', 'indexing', 'languages'],
  ['repo', 'config', 'receipt'],
]

const within = (folders) => `^src/(${folders.join('|').replaceAll('.', '\\.')})(/|$)`

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, above) => ({
      name: 'imports-point-down',
      severity: 'error',
      from: { path: within(layer) },
      to: { path: within(LAYERS.slice(0, above + 1).flat()) },
    })),
    {
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: {},
      to: { path: '^src/', pathNot: within(LAYERS.flat()) },
    },
    {
      name: 'no-cycles',
      comment: 'A command and its lazily loaded work may share types.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'files-come-through-the-reader',
      comment: 'Code that reads the disk by itself could forget what is never shown.',
      severity: 'error',
      from: { path: within(['retrieval', 'packing', 'languages', 'search', 'graph', 'workspaces', 'explore']) },
      to: { path: '^(node:)?(fs|child_process)' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
