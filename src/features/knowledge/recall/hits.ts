import { SHORT_SHA } from '../../../repo/git/commits.js'
import type { Message } from '../../../repo/git/messages.js'
import { shortened } from '../../../util/text.js'
import { isUndecided, type Note } from '../notes/note.js'
import { HIT_SOURCES, type KnowledgeHit } from './data.js'

const LONGEST_TITLE = 140
const LONGEST_SUMMARY = 110

export function hitOf(source: KnowledgeHit['source'], ref: string, title: string, summary: string): KnowledgeHit {
  const inOneLine = (text: string, length: number): string => shortened(text.replace(/\s+/g, ' ').trim(), length)
  return {
    source,
    ref,
    title: inOneLine(title, LONGEST_TITLE),
    ...(summary && { summary: inOneLine(summary, LONGEST_SUMMARY) }),
  }
}

export function noteHit({ ref, title, status, summary }: Note): KnowledgeHit {
  return hitOf('note', ref, isUndecided(status) ? `${title} (${status})` : title, summary)
}

export function candidateHit({ ref, title }: Note): KnowledgeHit {
  return hitOf('inbox', ref, title, '')
}

export function commitRefOf(sha: string): string {
  return `git:${sha.slice(0, SHORT_SHA)}`
}

export function commitHit({ sha, subject, date }: Message): KnowledgeHit {
  return hitOf('commit', commitRefOf(sha), subject, date)
}

/** The first `count` hits when the sources take turns, grouped by source again. */
export function takingTurns(sources: readonly (readonly KnowledgeHit[])[], count: number): KnowledgeHit[] {
  const taken: KnowledgeHit[] = []
  for (let turn = 0; taken.length < count && sources.some((hits) => turn < hits.length); turn++)
    taken.push(...sources.flatMap((hits) => hits[turn] ?? []))
  return taken.slice(0, count).sort((a, b) => HIT_SOURCES.indexOf(a.source) - HIT_SOURCES.indexOf(b.source))
}
