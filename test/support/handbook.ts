import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { delimiter } from 'node:path'
import { plainFolder, repository } from './project.js'

const WORDS =
  `amber basalt cobalt dahlia ember fjord garnet hazel indigo jasper kelp larch marble nectar onyx pebble quartz
  russet saffron thistle umber violet walnut xenon yarrow zephyr acorn bramble cedar dune elm fern gorse heron iris juniper
  kestrel lichen moss nettle osprey plover quince rowan sedge tansy`.split(/\s+/)

/** Each has a page and a source file that both speak of it. */
export const TOPICS = Array.from({ length: WORDS.length / 2 }, (_, at) => ({
  query: `${WORDS[2 * at]} ${WORDS[2 * at + 1]} allowance`,
  page: `handbook/page${at}.md`,
  source: `src/part${at}.ts`,
}))

const pageOf = ({ query }, times = 2) => `# The ${query}\n\n${`The ${query} is granted yearly.\n`.repeat(times)}`

const HANDBOOK = Object.fromEntries(
  TOPICS.flatMap((topic, at) => [
    [topic.page, pageOf(topic)],
    [topic.source, `// Shows the ${topic.query}.\nexport function show${at}() {\n  return ${at}\n}\n`],
  ]),
)

/**
 * A repository whose work is done in its pages, where the default ranking puts the source first.
 * Each of the first `edits` topics gets a commit, a day after the last, to its page or, if it is among `toSource`, to its source.
 */
export function handbook(edits = 0, toSource = []) {
  const project = repository(HANDBOOK)
  const commits = TOPICS.slice(0, edits).map((topic, at) => {
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
    const head = `commit refs/heads/main\ncommitter Test <test@example.com> ${1_710_000_000 + at * 86_400} +0000\n`
    const from = at === 0 ? 'from refs/heads/main^0\n' : ''
    const [path, text] = toSource.includes(at)
      ? [topic.source, `${HANDBOOK[topic.source]}\n`]
      : [topic.page, pageOf(topic, 3)]
    return `${head}${data(`Raise the ${topic.query}`)}${from}M 100644 inline ${path}\n${data(text)}`
  })
  execFileSync('git', ['fast-import', '--quiet'], { cwd: project.root, input: commits.join('') })
  project.git('reset', '--quiet', '--hard')
  return project
}

/** An environment whose git first runs `script` whenever a past revision is listed. */
export function onListingThePast(script) {
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim()
  const folder = plainFolder({ git: `#!/bin/sh\ncase "$*" in *ls-tree*) ${script};; esac\nexec ${git} "$@"\n` })
  chmodSync(folder.path('git'), 0o755)
  return { PATH: `${folder.root}${delimiter}${process.env.PATH}` }
}
