// The layers, and the rules between folders, are in scripts/layout/rules.ts.
module.exports = {
  forbidden: [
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
      from: {
        path: '^src/(ranking|languages|syntax|code/(files|graph|workspaces)|features/(search|inspect|tests|context/packing|map/reports))/',
        pathNot: [
          // These read what a runner has reported, and show only the outcomes.
          '/(watcher|tracer|proof|shared/(report|junit)|reporters/\\w+)\\.ts$',
          // A recording and its traces are our own files.
          '/recording/(location|open|record|traces)\\.ts$',
          // It hands two versions of a manifest to the toolchain, in a folder of its own.
          '/go/dependencies\\.ts$',
        ],
      },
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
