import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Session } from '../../src/code/session.js'
import { COMMANDS } from '../../src/commands/all.js'
import { execute } from '../../src/commands/execute.js'
import { Style } from '../../src/commands/shared/style.js'
import * as library from '../../src/index.js'
import { BIN, run } from './cli.js'
import { checked } from './receipts.js'

/** A real folder, and the ways to ask repo-context about it. */
export class Project {
  constructor(readonly root) {}

  path(relative) {
    return join(this.root, relative)
  }

  /** Contents are text, bytes, or an object to write as JSON. */
  write(files) {
    for (const [relative, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(relative)), { recursive: true })
      const isJson = typeof content === 'object' && !Buffer.isBuffer(content)
      writeFileSync(this.path(relative), isJson ? `${JSON.stringify(content, null, 2)}\n` : content)
    }
    return this
  }

  configure(config) {
    return this.write({ 'repo-context.json': { schemaVersion: 1, ...config } })
  }

  link(relative, target) {
    mkdirSync(dirname(this.path(relative)), { recursive: true })
    symlinkSync(target, this.path(relative))
    return this
  }

  move(from, to) {
    mkdirSync(dirname(this.path(to)), { recursive: true })
    renameSync(this.path(from), this.path(to))
    return this
  }

  remove(relative) {
    rmSync(this.path(relative), { recursive: true })
    return this
  }

  text(relative) {
    return readFileSync(this.path(relative), 'utf8')
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim()
  }

  /** Commits the whole tree and returns the commit's id. */
  commit(message, files = {}) {
    this.write(files).git('add', '--all')
    this.git('commit', '--quiet', '--allow-empty', '--message', message)
    return this.git('rev-parse', 'HEAD')
  }

  clone(...options) {
    const copy = plainFolder()
    copy.git('clone', '--quiet', ...options, `file://${this.root}`, '.')
    return copy
  }

  context(task, options) {
    return library.findContext(this, task, options).then(checked)
  }

  search(text, options) {
    return library.searchRepository(this, text, options).then(checked)
  }

  refs(symbol, options) {
    return library.findRepositoryReferences(this, symbol, options).then(checked)
  }

  trace(from, to, options) {
    return library.traceRepositoryCalls(this, from, to, options).then(checked)
  }

  read(ref, options) {
    return library.readRef(this, ref, options).then(checked)
  }

  index() {
    return library.buildIndex(this).then(checked)
  }

  clean(options) {
    return library.cleanCache(this, options).then(checked)
  }

  orient(options) {
    return library.orientRepository(this, options).then(checked)
  }

  where(concept, options) {
    return library.whereRepositoryConcept(this, concept, options).then(checked)
  }

  inspect(path, options) {
    return library.inspectFile(this, path, options).then(checked)
  }

  impact(options) {
    return library.findImpact(this, options).then(checked)
  }

  tests(options) {
    return library.findAffectedTests(this, options).then(checked)
  }

  brief(options) {
    return library.briefRepository(this, options).then(checked)
  }

  recall(task, options) {
    return library.recallNotes(this, task, options).then(checked)
  }

  why(subject, options) {
    return library.explainWhy(this, subject, options).then(checked)
  }

  addNote(note) {
    return library.addNote(this, note).then(checked)
  }

  notes(options) {
    return library.listNotes(this, options).then(checked)
  }

  promote(id) {
    return library.promoteNote(this, id).then(checked)
  }

  drop(id) {
    return library.dropNote(this, id).then(checked)
  }

  checkNotes(options) {
    return library.checkNotes(this, options).then(checked)
  }

  trust(options) {
    return library.trustConfig(this, options).then(checked)
  }

  domain(id, options) {
    return library.inspectDomain(this, id, options).then(checked)
  }

  diagram(options) {
    return library.diagramMap(this, options).then(checked)
  }

  check(options) {
    return library.checkMap(this, options).then(checked)
  }

  sync(options) {
    return library.syncMap(this, options).then(checked)
  }

  init(options) {
    return library.initRepository(this, options).then(checked)
  }

  setup(client, options) {
    return library.setupClient(this, client, options).then(checked)
  }

  installSkill(options) {
    return library.installSkill(this, options).then(checked)
  }

  bench(options) {
    return library.benchScenarios(this, options).then(checked)
  }

  history(options) {
    return library.benchHistory(this, options).then(checked)
  }

  ab(query, options) {
    return library.benchAb(this, query, options).then(checked)
  }

  /** Writes `suite.json` with one target, which is this project. */
  withCases(cases) {
    return this.write({ 'suite.json': { version: 1, targets: [{ id: 'here', root: '.', cases }] } })
  }

  suite(options, file = 'suite.json') {
    return library.benchSuite(this, file, options).then(checked)
  }

  falsify(options) {
    return library.benchFalsify(this, 'suite.json', options).then(checked)
  }

  feedback(query, ...useful) {
    return library.recordFeedback(this, { query, useful }).then(checked)
  }

  calibrate(options) {
    return library.calibrateRepository(this, options).then(checked)
  }

  /** What a command prints as `json`, as `piped` text or on a `terminal`, without the cost of a process. */
  async print(name, input, format = 'piped') {
    const style = format === 'json' ? undefined : new Style(format === 'terminal', format === 'terminal')
    const command = COMMANDS.find((known) => known.name === name)
    const request = { session: new Session(this.root), style, invocation: 'repo-context', rootArguments: [] }
    const { receipt, output, aside } = await execute(command, input, request)
    return { receipt: checked(receipt), output: output + aside }
  }

  cli(args, options) {
    return run(process.execPath, [BIN, ...args], { cwd: this.root, ...options })
  }

  async cliReceipt(args, options) {
    return checked(JSON.parse((await this.cli(['--json', ...args], options)).stdout))
  }

  /** Runs a printed command as its reader would: by pasting it into a shell. */
  shell(command, options) {
    return run('sh', ['-c', command], { cwd: this.root, ...options })
  }
}

export function plainFolder(files = {}) {
  return new Project(mkdtempSync(join(process.env.TEST_SCRATCH, 'project-'))).write(files)
}

/** A git repository with the files in one commit; without files it has no commit. */
export function repository(files) {
  const project = plainFolder()
  project.git('init', '--quiet', '--template=')
  if (files) project.commit('Start', files)
  return project
}

/** `count` lines, each made from its 1-based number. */
export function numberedLines(count, line) {
  return Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('')
}
