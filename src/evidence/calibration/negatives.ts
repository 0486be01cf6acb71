import type { SearchSpace } from '../../context/search-space.js'
import { Field } from '../../indexing/fields.js'
import { wholeTerm } from '../../indexing/terms.js'
import { subjectWords } from '../../retrieval/task/task.js'

/** Tasks from trades that few repositories are about. Some borrow a programmer's word, as real misfires do. */
const OFF_TOPIC = [
  'when is a beehive queen replaced after swarming',
  'update the ferry berth roster at low tide',
  'glaze firing temperature for a stoneware kiln',
  'validate the jockey handicap before a steeplechase',
  'GlacierCrevasseSurveyor',
  'how are hymn verses chosen for evensong',
  'retry the ski lift turnstile after an avalanche warning',
  'vineyard rootstock grafting in spring',
  'list the overdue tuxedo rentals',
  'where is the lighthouse foghorn scheduled',
  'dental crown shade and molar impressions',
  'count the llamas sheared in each paddock',
  'tannery_hide_curing_vat',
  'handle a late curling stone at the hog line',
  'harpsichord quill voicing and tuning',
  'fix the chimney sweep soot certificate',
  'lobster trap quota for the harbour',
  'how is a falcon hooded before the hunt',
  'cancel the mortuary hearse booking',
  'cheddar rind ageing in the cellar',
]

/** Those of which no file holds every word. */
export function offTopicPhrases({ indexed: { index }, inScope }: SearchSpace): string[] {
  return OFF_TOPIC.filter((phrase) => {
    const [first = [], ...others] = subjectWords(phrase).map((word) => index.filesWith(Field.body, wholeTerm(word)))
    return !first.some((file) => inScope(index.paths[file]!) && others.every((files) => files.includes(file)))
  })
}
