import { ROOT } from '../../../util/paths.js'
import { shellQuote } from '../../../util/shell.js'
import type { Ecosystem } from '../../shared/ecosystem.js'

/** The folders in which Maven and Gradle look for tests. */
export const TEST_ROOT = /(?:^|\/)src\/(?:test|\w+Test)\/(?:java|kotlin|scala|groovy)\//

const LIBRARIES = {
  isTransitive: true,
  frameworks: ['spring-boot', 'netty-all'],
  developmentTools: ['junit', 'junit-jupiter', 'junit-jupiter-api', 'testng'],
} as const

export const maven: Ecosystem = {
  ...LIBRARIES,
  id: 'maven',
  rank: 4,
  manifests: ['pom.xml'],
  loadReader: async () => (await import('./maven.js')).readPom,
  runnerIn: (files) => (files.has('mvnw') ? './mvnw' : 'mvn'),
  toolNameIn: () => 'maven',
  testCommand: (files, { path }) =>
    `${maven.runnerIn(files)} test${path === ROOT ? '' : ` -pl ${shellQuote(path)} -am`}`,
  rootCommands: (files) => ['test', 'package'].map((task) => `${maven.runnerIn(files)} ${task}`),
}

export const gradle: Ecosystem = {
  ...LIBRARIES,
  id: 'gradle',
  rank: 5,
  manifests: ['build.gradle', 'build.gradle.kts'],
  memberLists: ['settings.gradle', 'settings.gradle.kts'],
  loadReader: async () => (await import('./gradle.js')).readGradleBuild,
  isAnywhere: (folder) => !/(?:^|\/)(?:src|resources|fixtures?|test[dD]ata|\.[^/]+)(?:\/|$)/.test(folder),
  runnerIn: (files) => (files.has('gradlew') ? './gradlew' : 'gradle'),
  toolNameIn: () => 'gradle',
  testCommand: (files, { path }) => `${gradle.runnerIn(files)}${path === ROOT ? '' : ` -p ${shellQuote(path)}`} test`,
  rootCommands: (files) => ['test', 'build'].map((task) => `${gradle.runnerIn(files)} ${task}`),
}

export const BUILD_FILES = [...maven.manifests, ...gradle.manifests, ...gradle.memberLists!]
