import { shortened } from '../../receipt/clip.js'
import { SHORT_SHA } from '../../repo/commits.js'
import type { Message } from '../../repo/messages.js'
import { isUndecided, type Note } from '../notes/note.js'
import { HIT_SOURCES, type Hit } from './data.js'

const LONGEST_TITLE = 140
const LONGEST_SUMMARY = 110

export function hitOf(source: Hit['source'], ref: string, title: string, summary: string): Hit {
  const inOneLine = (text: string, length: number): string => shortened(text.replace(/\s+/g, ' ').trim(), length)
  return {
    source,
    ref,
    title: inOneLine(title, LONGEST_TITLE),
    ...(summary && { summary: inOneLine(summary, LONGEST_SUMMARY) }),
  }
}

export function noteHit({ ref, title, status, summary }: Note): Hit {
  return hitOf('note', ref, isUndecided(status) ? `${title} (${status})` : title, summary)
}

export function candidateHit({ ref, title }: Note): Hit {
  return hitOf('inbox', ref, title, '')
}

export function commitRefOf(sha: string): string {
  return `git:${sha.slice(0, SHORT_SHA)}`
}

export function commitHit({ sha, subject, date }: Message): Hit {
  return hitOf('commit', commitRefOf(sha), subject, date)
}

/** The first `count` hits when the sources take turns, grouped by source again. */
export function takingTurns(sources: readonly (readonly Hit[])[], count: number): Hit[] {
  const taken: Hit[] = []
  for (let turn = 0; taken.length < count && sources.some((hits) => turn < hits.length); turn++)
    taken.push(...sources.flatMap((hits) => hits[turn] ?? []))
  return taken.slice(0, count).sort((a, b) => HIT_SOURCES.indexOf(a.source) - HIT_SOURCES.indexOf(b.source))
}
