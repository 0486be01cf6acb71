import { WORD } from '../indexing/terms.js'
import type { Offer } from '../packing/items.js'
import { writeFileRef } from '../read/ref.js'
import { maskText } from '../repo/never-shown/mask.js'
import type { Question } from './data.js'

const LONGEST_ECHO = 80

/** The arguments of the commands worth running next. Each costs budget, so there are few. */
export function nextSteps({ task, strategy, commit, showsSource }: Question, offers: readonly Offer[]): string[][] {
  const top = offers.find(({ excerpts }) => excerpts.length > 0)
  if (top) {
    const { file, excerpts } = top
    const definition = file.enclosing(excerpts[0]!.anchor)
    const isCode = definition && definition.kind !== 'heading' && definition.kind !== 'test'
    const callers =
      isCode && /^(?!__|constructor$)\w{4,60}$/.test(definition.name) ? [['search', definition.name, '--word']] : []
    // A window cannot show the lines that a commit removed.
    if (commit) return [['read', `git:${commit}`, '--level', '2'], ...callers]
    return [['read', writeFileRef({ path: file.path, range: showsSource ? undefined : definition })], ...callers]
  }
  const survey = ['context', '--stage', 'plan']
  if (task === '' || maskText(task) !== task) return [survey]
  const longestWord = task.match(WORD)?.reduce((longest, word) => (word.length > longest.length ? word : longest))
  const isShort = task.length <= LONGEST_ECHO && /^\w.*$/.test(task)
  return [
    ...(longestWord && longestWord.length <= LONGEST_ECHO ? [['search', longestWord.toLowerCase()]] : []),
    ...(isShort && strategy !== 'ranked' && strategy !== 'map' ? [['context', task, '--strategy', 'ranked']] : []),
    survey,
  ]
}
