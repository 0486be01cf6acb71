import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm, WORD } from '../../code/index/terms/terms.js'
import { languageOf } from '../../languages/lookup.js'
import { namesUsedIn } from '../../ranking/chunks/used-names.js'
import { maskText } from '../../repo/redaction/mask.js'
import { isDeclared, type Definition } from '../../syntax/outline.js'
import { writeFileRef } from '../read/ref.js'
import type { Question } from './data.js'
import type { Findings } from './find.js'
import type { PackCandidate } from './packing/items.js'
import type { QueryContext } from './query-context.js'

const LONGEST_ECHO = 80
const MOST_RIVALS = 3

/** A search for a word of more files lists them by the dozen, and says less than the answer did. */
const MOST_SEARCHED_FILES = 10

/** A file of the answer, at the definition that it is there for. */
interface Place {
  packCandidate: PackCandidate
  definition: Definition | undefined
}

/** The arguments of the commands worth running next. Each costs budget, so there are few. */
export function nextSteps(question: Question, { query, packCandidates, confidence }: Findings): string[][] {
  const [top, ...rivals] = packCandidates
    .filter(({ excerpts }) => excerpts.length > 0)
    .slice(0, 1 + MOST_RIVALS)
    .map((packCandidate) => ({
      packCandidate,
      definition: packCandidate.file.enclosing(packCandidate.excerpts[0]!.anchor),
    }))
  if (!top) return afterNothing(question, query)
  const symbol = symbolAt(top)
  const users = symbol === undefined ? [] : [['refs', symbol]]
  // The commit has its message too, and the lines as they were then.
  if (question.commit) return [['read', `git:${question.commit}`, '--level', '2'], ...users]
  const read = ({ packCandidate: { file }, definition }: Place, isWhole: boolean): string[] => [
    'read',
    writeFileRef({ path: file.path, range: isWhole ? undefined : definition }),
  ]
  const first = read(top, question.showsSource)
  const asked = namedChain(query)
  if (asked) return [first, asked]
  if (confidence === 'high') return [first, ...users]
  const inSource = [top, ...rivals].filter(({ packCandidate }) => query.roleOf(packCandidate.file.path) === 'source')
  const linked = inSource[0] === top ? inSource.slice(1) : []
  const chain = linked.map((rival) => chainOf(top, rival) ?? chainOf(rival, top)).find(Boolean)
  const named = namedSymbols(query)[0]
  const rival = rivals.find(({ packCandidate }) => packCandidate.weight > 0)
  const settling = chain ?? (named === undefined ? users[0] : ['refs', named]) ?? (rival && read(rival, false))
  return settling ? [first, settling] : [first]
}

/** The name to give `refs` and `trace`, where they can follow it. */
function symbolAt({ packCandidate, definition }: Place): string | undefined {
  const isFollowed =
    definition &&
    isDeclared(definition) &&
    languageOf(packCandidate.file.path) !== undefined &&
    /^[\w.]+$/.test(definition.qualifiedName) &&
    /^(?!__|constructor$)\w{4,60}$/.test(definition.name)
  return isFollowed ? definition.qualifiedName : undefined
}

/** Where one of two rivals uses the other, the calls between them tell which does the work. */
function chainOf(from: Place, to: Place): string[] | undefined {
  const [start, end] = [symbolAt(from), symbolAt(to)]
  if (start === undefined || end === undefined || start === end || from.definition!.kind === 'type') return undefined
  if (to.definition!.kind !== 'function' && to.definition!.kind !== 'method') return undefined
  const uses = namesUsedIn(from.packCandidate.file, { start: from.definition!.line + 1, end: from.definition!.end })
  return uses.some(({ name }) => name === to.definition!.name) ? ['trace', start, end] : undefined
}

/** A question about the way from one symbol to another. */
function namedChain(query: QueryContext): string[] | undefined {
  const named = namedSymbols(query)
  const isOfAWay = /\b(?:reach(?:es)?|calls?|leads? to|ends? up|gets? to|from\b.{1,80}\bto)\b/i.test(query.task.title)
  return isOfAWay && named.length === 2 ? ['trace', ...named] : undefined
}

/** The names that the title writes as code, and that one source file defines. */
function namedSymbols({ task, corpus: { index } }: QueryContext): string[] {
  const named = [...task.names]
    .filter(([name, { inTitle, asCode }]) => inTitle && asCode && /^(?!__)[\w.]{4,60}$/.test(name))
    .map(([name]) => name)
    .filter(
      (name) => index.filesWith(Field.definition, name).filter((file) => index.roles[file] === 'source').length === 1,
    )
  return named.filter((name) => !named.some((other) => other !== name && other.split('.').includes(name)))
}

function afterNothing({ task, strategy }: Question, { corpus: { index } }: QueryContext): string[][] {
  const overview = ['context', '--stage', 'plan']
  if (task === '' || maskText(task) !== task) return [overview]
  // A name may be a part of a longer one, which only a search finds.
  const name = task
    .match(WORD)
    ?.find(
      (word) =>
        word.length <= LONGEST_ECHO &&
        /[a-z][A-Z]|\w_\w/.test(word) &&
        index.filesWith(Field.body, wholeTerm(word)).length <= MOST_SEARCHED_FILES,
    )
  const isShort = task.length <= LONGEST_ECHO && /^\w.*$/.test(task)
  return [
    ...(name ? [['search', name.toLowerCase()]] : []),
    ...(isShort && strategy !== 'ranked' && strategy !== 'map' ? [['context', task, '--strategy', 'ranked']] : []),
    overview,
  ]
}
