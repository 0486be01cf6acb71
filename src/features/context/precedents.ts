import { fileNameOf } from '../../code/files/file-kinds.js'
import { roleOf } from '../../code/files/roles.js'
import { MOST_PATHS } from '../../code/index/history.js'
import { Field } from '../../code/index/terms/fields.js'
import { termsOf, wholeTerm } from '../../code/index/terms/terms.js'
import type { Corpus } from '../../ranking/scoring/corpus.js'
import { rarity } from '../../ranking/scoring/formulas.js'
import { subjectWords } from '../../ranking/task/task.js'
import { describeCommits, firstCommitOf, type LoggedCommit } from '../../repo/git/log.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import type { Repository } from '../../repo/repository.js'
import { baseNameOf } from '../../util/paths.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { Addition } from './addition.js'
import type { Precedent } from './data.js'
import { modelOf, type Model } from './model.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const MOST_PRECEDENTS = 2
const MOST_FILES = 12

const ADDS = /\b(?:add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|create[sd]?|support(?:s|ed)?|new|feat(?:ure)?)\b/i
const UNDOES = /^\W*(?:revert|remove|drop|delete)/i

/** The least share of a model's words, by rarity, that the subject of its commit has. */
const LEAST_SHARE = { named: 0.6, unnamed: 0.4 }

/** What another file of the model weighs beside its own. */
const BESIDE_MODEL = 0.25
const MOST_OTHERS = 4
const LINES_AROUND_A_USE = 2

export interface Likeness {
  precedents: Precedent[]
  /** Where the task names a model: its file, and then those that mention it or had to change for it. */
  candidates: FileCandidate[]
}

/** The commits that added what a task names as its model, or else something worded like it. */
export async function likenessOf(
  { corpus, ranking }: QueryContext,
  { workTree }: Repository,
  addition: Addition,
): Promise<Likeness> {
  const model = addition.model === undefined ? undefined : modelOf(corpus, addition.model)
  const origin = model && workTree && (await originOf(workTree, model))
  const precedents = (origin ? [origin] : bySubject(corpus, addition))
    .flatMap((commit) => precedentOf(corpus, commit) ?? [])
    .slice(0, addition.model === undefined ? 1 : MOST_PRECEDENTS)
  if (!model) return { precedents, candidates: [] }
  const changed = (precedents[0]?.files ?? []).filter((path) => roleOf(path) === 'source')
  const weight = ranking.files[0]!.chance
  const other = { weight: weight * BESIDE_MODEL, standing: 'listed' } as const
  const others: FileCandidate[] = [
    ...model.uses.map(({ path, line }): FileCandidate => {
      const ranges = [{ line, start: Math.max(line - LINES_AROUND_A_USE, 1), end: line + LINES_AROUND_A_USE }]
      return { ...other, path, reasons: ['term_match'], ranges }
    }),
    ...changed
      .filter((path) => path !== model.path)
      .map((path): FileCandidate => ({ ...other, path, reasons: ['history'] })),
  ]
  const own: FileCandidate = { path: model.path, reasons: ['mentioned'], weight, standing: 'listed' }
  return { precedents, candidates: [own, ...others.slice(0, MOST_OTHERS)] }
}

/** The commit that made the model's file, or that first put its name there. */
async function originOf(workTree: WorkTree, { path, symbol }: Model): Promise<LoggedCommit | undefined> {
  const sha = await firstCommitOf(workTree, path, symbol)
  const [commit] = await describeCommits(workTree, sha === undefined ? [] : [sha])
  // A large import or move shows nothing of how one such thing is added.
  return commit && commit.paths.length > 0 && commit.paths.length <= MOST_PATHS ? commit : undefined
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

/** Only files that are still there and may be shown; source first. One that has moved is known by its name. */
function precedentOf({ index, inScope }: Corpus, { sha, subject, paths }: LoggedCommit): Precedent | undefined {
  const today = (path: string): string[] => {
    if (index.fileOf(path) !== undefined) return [path]
    const namesakes = index
      .filesWith(Field.name, wholeTerm(fileNameOf(path)))
      .map((file) => index.paths[file]!)
      .filter((other) => baseNameOf(other) === baseNameOf(path) && roleOf(other) === roleOf(path))
    return namesakes.length === 1 ? namesakes : []
  }
  const present = [...new Set(paths.flatMap(today))].filter((path) => inScope[index.fileOf(path)!])
  if (present.length === 0) return undefined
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
