import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { lacks, runOf } from '../support/runs.js'

const STORE = 'src/main/java/p/Store.java'
const at = (name) => `src/test/java/p/${name}.java`
const java = (code, owner = 'p') => `package ${owner};\nimport org.junit.*;\nimport p.Store;\n${code}\n`
const FAILING = '@Test public void gets() { Assert.assertEquals(1, new Store().get()); }'
const PASSING = '@Test public void gets() { new Store().get(); }'
const BASE = {
  '.gitignore': 'target\nbuild\n.gradle\n',
  [STORE]: 'package p;\npublic class Store { public int get() { return 2; } }\n',
}

describe.skipIf(lacks('mvn'))('Maven', () => {
  const plugin = (name, version, more = '') =>
    `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version>${more}</plugin>`
  const maven = (files, { surefire = '', plugins = '' } = {}) =>
    repository({
      ...BASE,
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency></dependencies>
<build><plugins>${plugin('compiler', '3.13.0')}${plugin('resources', '3.3.1')}${plugin('jar', '3.4.2')}
${plugin('surefire', '3.5.2', `<configuration>${surefire}</configuration>`)}${plugins}</plugins></build></project>`,
      ...files,
    })

  test('runs inherited cases, JUnit 3 and a class outside its folder, and not what the pom leaves out', async () => {
    const files = {
      [at('AbstractStoreTest')]: java(`public abstract class AbstractStoreTest { ${FAILING} }`),
      [at('TestMemoryStore')]: java('public class TestMemoryStore extends AbstractStoreTest {}'),
      [at('TestOld')]: java(
        'public class TestOld extends junit.framework.TestCase { public void testIt() { new Store(); } }',
      ),
      [at('MovedTest')]: java(`public class MovedTest { ${PASSING} }`, 'q.r'),
      [at('TestUtils')]: java('public class TestUtils { Store store; }'),
      [at('SlowTest')]: java(`public class SlowTest { ${FAILING} }`),
      [at('Manual')]: java(`public class Manual { ${FAILING} }`),
    }
    const project = maven(files, { surefire: '<excludes><exclude>**/Slow*.java</exclude></excludes>' })

    expect((await runOf(project, STORE)).outcomes).toEqual({
      [at('TestMemoryStore')]: 'failed',
      [at('TestOld')]: 'passed',
      [at('MovedTest')]: 'passed',
    })
  })

  test.each([STORE, 'pom.xml'])(
    "runs Failsafe's tests for a change to %s, and fails although the build does not",
    async (path) => {
      const executions = '<executions><execution><goals><goal>integration-test</goal></goals></execution></executions>'
      const files = {
        [at('StoreTest')]: java(`public class StoreTest { ${PASSING} }`),
        [at('StoreIT')]: java(`public class StoreIT { ${FAILING} }`),
      }

      expect(await runOf(maven(files, { plugins: plugin('failsafe', '3.5.2', executions) }), path)).toMatchObject({
        code: 1,
        outcomes: { [at('StoreTest')]: 'passed', [at('StoreIT')]: 'failed' },
      })
    },
  )

  test('takes no older report for proof', async () => {
    const project = maven({ [at('StoreTest')]: java(`public class StoreTest { ${PASSING} }`) })

    expect((await runOf(project, STORE)).code).toBe(0)
    expect(await runOf(project, STORE, '--', '-DskipTests')).toMatchObject({ code: 1, error: { code: 'not_run' } })
  })
})

describe.skipIf(lacks('gradle'))('Gradle', () => {
  const gradle = (files, more = '') =>
    repository({
      ...BASE,
      'settings.gradle': "rootProject.name = 'a'\n",
      'build.gradle': `plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n${more}`,
      ...files,
    })

  test('runs every class of a file, by the names in its source', async () => {
    const jupiter =
      "dependencies { testImplementation 'org.junit.jupiter:junit-jupiter:5.10.2'; testRuntimeOnly 'org.junit.platform:junit-platform-launcher' }\ntest { useJUnitPlatform() }\n"
    const text =
      'package org.ex.net;\nimport org.junit.jupiter.api.*;\nimport p.Store;\nclass NetTest {\n  @Test void works() {}\n}\nclass Second {\n  @Test @DisplayName("a name") void gets() { Assertions.assertEquals(1, new Store().get()); }\n}\n'

    expect(await runOf(gradle({ 'src/test/java/net/NetTest.java': text }, jupiter), STORE)).toMatchObject({
      code: 1,
      outcomes: { 'src/test/java/net/NetTest.java': 'failed' },
    })
  })

  test('runs a task that is up to date again, and names a test that a computed rule leaves out', async () => {
    const files = {
      [at('StoreTest')]: java(`public class StoreTest { ${PASSING} }`),
      [at('SlowTest')]: java(`public class SlowTest { ${FAILING} }`),
    }
    const project = gradle(files, "test { exclude '**/' + 'Slow*' }\n")

    for (let run = 0; run < 2; run++)
      expect((await runOf(project, at('StoreTest'))).outcomes).toEqual({ [at('StoreTest')]: 'passed' })
    expect(await runOf(project, at('SlowTest'))).toMatchObject({ code: 1, error: { code: 'not_run' } })
  })
})
