import type { Task } from '../../ranking/task/task.js'

/** A task to add something: "add an XML exporter like the CSV one". */
export interface Addition {
  wanted: string
  /** What it should be like, where the task says so. */
  model: string | undefined
}

const ADDING = /\b(?:add|implement|create|support|introduce|build|write|make|new|another|expose|provide|need|want)\b/i
const OPENS_WITH_ADDING = /^(?:add|implement|create|support|introduce)\b/i
const LIKENED =
  /(?<!\bwould |\blooks? |\bseems? |'d )\b(?:like|similar(?:ly)? to|same (?:way )?as|analogous to|modell?ed (?:on|after)|mirroring|as (?:we did|was done) for) /i
const FILLER = /\b(?:we|already|existing|current|ones?|does|did|have|has|is|was|done|for|the|our|an?)\b(?![./-]\w)/gi

export function additionOf({ title, long }: Task): Addition | undefined {
  const likened = LIKENED.exec(title)
  const wanted = title.slice(0, likened?.index)
  if (!likened || !ADDING.test(wanted))
    return !long && OPENS_WITH_ADDING.test(title) ? { wanted: title, model: undefined } : undefined
  const [phrase = ''] = title.slice(likened.index + likened[0].length).split(/[,;]|\. | (?:but|so|and then) /)
  const model = phrase
    .replace(FILLER, '')
    .replace(/[`'"]|[.!?)]\s*$/g, '')
    .replace(/\s+/g, ' ')
    .trim()
  return { wanted, model: model || undefined }
}
