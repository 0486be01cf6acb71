import { roleOf } from '../../code/files/roles.js'
import { MOST_PATHS } from '../../code/index/history.js'
import { termsOf } from '../../code/index/terms/terms.js'
import { rankFiles } from '../../ranking/rank.js'
import type { Corpus } from '../../ranking/scoring/corpus.js'
import { rarity } from '../../ranking/scoring/formulas.js'
import { parseTask, subjectWords } from '../../ranking/task/task.js'
import { describeCommits, firstCommitOf, type LoggedCommit } from '../../repo/git/log.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import type { Repository } from '../../repo/repository.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { Addition } from './addition.js'
import type { Precedent } from './data.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const MOST_PRECEDENTS = 2
const MOST_FILES = 12
const MOST_ASKED_FILES = 2

const ADDS = /\b(?:add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|create[sd]?|support(?:s|ed)?|new|feat(?:ure)?)\b/i
const UNDOES = /^\W*(?:revert|remove|drop|delete)/i

/** The least share of a model's words, by rarity, that the subject of its commit has. */
const LEAST_SHARE = { named: 0.6, unnamed: 0.4 }

/** What a file of a precedent weighs beside the best match. */
const BESIDE_BEST = 0.1
const MOST_OFFERED = 4

/**
 * The commits that added what a task names as its model, or else something worded like it. Where the model is named,
 * the files that had to change for it are candidates too.
 */
export async function precedentsFor(
  { corpus, ranking }: QueryContext,
  { workTree }: Repository,
  addition: Addition,
): Promise<{ precedents: Precedent[]; candidates: FileCandidate[] }> {
  const { model } = addition
  const origin = model !== undefined && workTree ? await originOf(corpus, workTree, model) : undefined
  const precedents = (origin ? [origin] : bySubject(corpus, addition))
    .flatMap((commit) => precedentOf(corpus, commit) ?? [])
    .slice(0, model === undefined ? 1 : MOST_PRECEDENTS)
  const candidates = (model === undefined ? [] : (precedents[0]?.files ?? []))
    .filter((path) => roleOf(path) === 'source' && corpus.inScope[corpus.index.fileOf(path)!])
    .slice(0, MOST_OFFERED)
    .map((path): FileCandidate => ({
      path,
      reasons: ['history'],
      weight: ranking.files[0]!.chance * BESIDE_BEST,
      standing: 'listed',
    }))
  return { precedents, candidates }
}

/** The commit that made the model's file, or that first put its name into the file that defines it. */
async function originOf(corpus: Corpus, workTree: WorkTree, model: string): Promise<LoggedCommit | undefined> {
  const task = parseTask(model)
  const { files, onTopic } = rankFiles(corpus, task)
  for (const { path, signals } of onTopic ? files.slice(0, MOST_ASKED_FILES) : []) {
    const isNamed = signals.mentioned > 0 || signals.titleInPath >= LEAST_SHARE.named
    const symbol = signals.definesIdentifier ? task.identifier!.at(-1) : undefined
    if (!isNamed && symbol === undefined) continue
    const sha = await firstCommitOf(workTree, path, isNamed ? undefined : symbol)
    const [commit] = await describeCommits(workTree, sha === undefined ? [] : [sha])
    // The first commit of all, or a large move, shows nothing of how one such thing is added.
    if (commit && commit.paths.length > 0 && commit.paths.length <= MOST_PATHS) return commit
  }
  return undefined
}

/** The recent commits that say they added such a thing, best first. */
function bySubject({ history }: Corpus, { wanted, model }: Addition): LoggedCommit[] {
  const shares = new Map<number, number>()
  const terms = new Set(termsOf(subjectWords(model ?? wanted).join(' ')))
  let total = 0
  for (const term of terms) {
    const postings = history.postings(term)
    // The new thing's own name is in no commit, and must not count against all of them.
    const worth = model === undefined && postings.length === 0 ? 1 : rarity(postings.length / 2, history.count)
    total += worth
    for (let at = 0; at < postings.length; at += 2) shares.set(postings[at]!, (shares.get(postings[at]!) ?? 0) + worth)
  }
  const least = total * LEAST_SHARE[model === undefined ? 'unnamed' : 'named']
  const alike = [...shares].filter(([, share]) => share >= least)
  if (alike.length === 0) return []
  const commits = history.commits()
  const lengths = history.subjectLengths
  return alike
    .sort(([a, first], [b, second]) => second - first || lengths[a]! - lengths[b]! || a - b)
    .map(([commit]) => commits[commit]!)
    .filter(
      ({ subject, paths }) =>
        ADDS.test(subject) && !UNDOES.test(subject) && paths.length > (model === undefined ? 1 : 0),
    )
}

/** Only files that are still there and may be shown; source first. */
function precedentOf({ index, inScope }: Corpus, { sha, subject, paths }: LoggedCommit): Precedent | undefined {
  const present = paths.filter((path) => index.fileOf(path) !== undefined)
  if (!present.some((path) => inScope[index.fileOf(path)!])) return undefined
  const files = present
    .sort((a, b) => Number(roleOf(b) === 'source') - Number(roleOf(a) === 'source'))
    .slice(0, MOST_FILES)
  return {
    sha: sha.slice(0, 12),
    subject: clipLine(subject, LONGEST_LISTED_LINE),
    files,
    ...(present.length > files.length && { omittedFiles: present.length - files.length }),
  }
}
