import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { NOTE_KINDS } from '../../src/features/knowledge/notes/note.js'
import { CLI, mediansOf, run } from './timing.js'

const USAGE = 'usage: npm run speed:knowledge -- [--rounds N] [--notes N] REPOSITORY TASK'
const MOST_TIMES = 10

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '11' }, notes: { type: 'string', default: '5000' } },
})
const [repository, task] = positionals
if (!repository || !task) {
  console.error(USAGE)
  process.exit(2)
}

const clone = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))
const git = (...args: string[]): string =>
  execFileSync('git', args, { cwd: clone, encoding: 'utf8', maxBuffer: 2 ** 28 })
const node = (...args: string[]): number => run(clone, process.execPath, args).milliseconds

/** Their words are the repository's own commit subjects, and each governs a file or a glob of its own. */
function writeNotes(count: number, files: readonly string[]): void {
  const subjects = git('log', '--format=%s').trim().split('\n')
  const subjectAt = (at: number): string => subjects[at % subjects.length]!
  mkdirSync(join(clone, 'docs/knowledge'), { recursive: true })
  for (let at = 0; at < count; at++) {
    const file = files[at % files.length]!
    const fields = {
      id: `note-${at}`,
      kind: NOTE_KINDS[at % NOTE_KINDS.length],
      title: subjectAt(at),
      date: `2024-0${1 + (at % 9)}-15`,
      tags: [`tag${at % 40}`],
      paths: [file, `${dirname(file)}/**/*${at % 7}.*`],
      confidence: (at % 100) / 100,
      ...(at % 50 === 49 && { supersedes: `note-${at - 1}` }),
    }
    const frontMatter = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    const body = Array.from({ length: 12 }, (_, line) => subjectAt(count + 12 * at + line))
    writeFileSync(
      join(clone, `docs/knowledge/note-${at}.md`),
      `---\n${frontMatter.join('')}---\n\n${body.join('\n')}\n`,
    )
  }
}

try {
  run('.', 'git', ['clone', '--quiet', '--shared', repository, clone])
  const files = git('ls-files')
    .split('\n')
    .filter((path) => /^[\w/.-]+\.(?:py|[jt]s|go|rs|java)$/.test(path))
  writeNotes(Number(options.notes), files)
  git('add', '--all')
  git(
    '-c',
    'user.name=Benchmark',
    '-c',
    'user.email=benchmark@example.com',
    '-c',
    'gc.auto=0',
    'commit',
    '--quiet',
    '--message',
    'Add notes',
  )
  const focus = files[files.length >> 2]!
  const warm: Record<string, string[]> = {
    brief: ['brief'],
    'brief --focus FILE': ['brief', '--focus', focus],
    'brief --focus FOLDER WORDS': ['brief', '--focus', focus.split('/')[0]!, task],
    recall: ['recall', task],
    'recall --scope full': ['recall', '--scope', 'full'],
    'recall --level 0': ['recall', task, '--level', '0'],
  }
  const firstBrief = node(CLI, 'brief')
  const edited = join(clone, 'docs/knowledge/note-0.md')
  const sides = Object.fromEntries(
    Object.entries({ ...warm, context: ['context', task] }).map(([name, args]) => [name, () => node(CLI, ...args)]),
  )
  const median = mediansOf({ node: () => node('-e', '0'), ...sides }, Number(options.rounds))
  const afterEdit = mediansOf(
    {
      node: () => node('-e', '0'),
      brief: () => {
        appendFileSync(edited, `Edit ${readFileSync(edited).length}.\n`)
        return node(CLI, 'brief')
      },
    },
    Number(options.rounds),
  )
  const rounded = (ratio: number): number => Number(ratio.toFixed(1))
  const ratios = Object.fromEntries(
    Object.keys(sides).map((side) => [side, rounded(median(side as 'node') / median('node'))]),
  )
  console.table({
    ...ratios,
    'brief, after an edit to a note': rounded(afterEdit('brief') / afterEdit('node')),
    'brief, first call': rounded(firstBrief / median('node')),
  })
  console.log(
    `With ${options.notes} notes, as multiples of \`node -e 0\`. The target for a warm \`brief\` or \`recall\` is at most ${MOST_TIMES}.`,
  )
  process.exitCode = Object.keys(warm).every((side) => ratios[side]! <= MOST_TIMES) ? 0 : 1
} finally {
  rmSync(clone, { recursive: true, force: true })
}
