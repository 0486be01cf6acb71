import type { Language } from '../shared/language.js'
import { gradle, maven, TEST_ROOT } from './builds/build-tools.js'
import { jvmHints, jvmImports, typesInResource } from './imports.js'
import { javaScanner, kotlinScanner, scalaScanner } from './scanner.js'

const FRAME = /^at (?:[\w.]+\/)?([\w.]{1,300})\.[\w$]+\.([\w$<>]+)\((\w+\.\w+):(\d+)\)/

export const jvm: Language = {
  name: 'Java, Kotlin and Scala',
  dialects: [
    {
      id: 'java',
      extensions: ['java'],
      scanner: javaScanner,
      loadGrammar: async () => (await import('./parser.js')).javaGrammar,
    },
    { id: 'kotlin', extensions: ['kt', 'kts'], scanner: kotlinScanner },
    { id: 'scala', extensions: ['scala', 'sc', 'sbt'], scanner: scalaScanner },
    { id: 'groovy', extensions: ['groovy'] },
  ],
  files: {
    manifests: /^build\.sbt$/,
    configs: /\.gradle(?:\.kts)?$/,
    linters: /^(?:checkstyle\.xml|detekt\.yml|\.scalafix\.conf)$/,
    unscanned: /\.groovy$/,
    languageFolders: /^java$/,
    entryPoints: /^(?:Main\.\w+|\w+Application\.(?:java|kt))$/,
    packageRoots: /(?:^|\/)src\/main\/(?:java|kotlin|scala)\//,
    testPackageRoots: TEST_ROOT,
    nameLine: /^(?: {0,2}|\t)<artifactId>/,
  },
  sharesFolderScope: true,
  frameOf(line) {
    const match = FRAME.exec(line)
    return match
      ? { path: `${match[1]!.replaceAll('.', '/')}/${match[3]!}`, line: match[4], function: match[2] }
      : undefined
  },
  modules: {
    importsOf: jvmImports,
    packageOf: ({ text }) => /^package[ \t]+([\w.\x80-\uffff]+)/m.exec(text)?.[1],
    hintsOf: jvmHints,
    typesNamedIn: typesInResource,
    linksByDefinitions: true,
    loadResolver: () => import('./resolver.js'),
    loadLinker: async () => (await import('./links.js')).createLinker,
  },
  loadSymbolRules: async () => (await import('./symbols/rules.js')).symbolRules,
  loadStructureRules: async () => (await import('./structure.js')).structureRules,
  loadDependencyRules: async () => (await import('./builds/dependencies.js')).dependencyRules,
  ecosystems: [maven, gradle],
  tests: { runners: ['Maven', 'Gradle'], loadRunner: () => import('./tests/runner.js') },
  programs: {
    launchers: [[/^(?:mvnw?|gradlew?|sbt)$/, /\.(?:java|kts?|scala|groovy|gradle|sbt)$|(?:^|\/)pom\.xml$/]],
    endings: ['.java', '.class'],
    others: /\.(?:class|jar)$/i,
    // Any class on the class path may be loaded.
    addLoaded: (search) => search.addAll((path) => /\.(?:java|kts?|scala|sc|sbt)$/i.test(path)),
  },
}
