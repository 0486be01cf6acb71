import { head } from '../../util/text.js'

/** A task's text, told apart into what a person wrote and what they pasted. */
export interface TaskParts {
  title: string
  prose: string
  code: string
}

const LONGEST_TITLE = 200

/** An issue that is pasted without its title opens with a label of its template, and the line after that stands in. */
const LABEL =
  /^\W{0,8}(?:(?:issue |bug |problem )?(?:title|summary|description|report|statement)|issue|bug|problem|feature request|describe the bug|what happened)\W{0,8}$/i
const TITLE_LABEL = /^[#* ]{0,8}(?:issue )?title[* ]{0,4}:[* ]{0,8}(?=\S)|^#{1,6} ?title +(?=\S)/i
const FENCE = /^\s{0,8}(?:```|~~~)/
/** Headings, bold labels and check boxes come from an issue template, not from the reporter. */
const TEMPLATE = /^\s{0,8}(?:#{1,6} |\*\*[^*]{1,100}\*\*:?\s{0,4}$|[-*] \[[ xX]\]|<\/?(?:details|summary))/
const VERSION_REPORT =
  /^\W{0,8}[\w .@/()*-]{1,40}(?::|==|\s)[\s*`|]{0,40}(?:[v^~]?\d+\.\d+\S{0,40}(?: \(.{0,80})?|None)[\s`|]{0,8}$/
const CODE_LINE =
  /^(?:\t| {4}|>>>|\$ |In \[\d|(?:from \S+ )?import |def |class \w+[(:]|Traceback |\s{0,40}(?:at |File "))|[{};]\s{0,4}$|^\s{0,40}[\w.]+ = /
const URL = /https?:\/\/[^\s)>\]"']+/g

export function partsOf(text: string): TaskParts {
  const all = withoutComments(text.normalize())
    .trim()
    .split('\n')
    .map((line) => line.replace(URL, urlWords))
  const start = all.findIndex((line) => line.trim() !== '' && !LABEL.test(line))
  const [opening = '', ...lines] = all.slice(Math.max(start, 0))
  const first = opening.replace(TITLE_LABEL, '')
  const title = head(first, LONGEST_TITLE).replace(/^\W{0,4}(?:bug|feature(?: request)?|enh|feat|fix|rfc)[\]:)]+/i, '')
  const prose = [first]
  const code: string[] = first.match(/`[^`]+`/g) ?? []
  let fenced = FENCE.test(first)
  for (const line of lines) {
    if (FENCE.test(line)) {
      const isClosed = line.split('```').length > 2
      if (isClosed || line.length > LONGEST_TITLE) code.push(line)
      if (!isClosed) fenced = !fenced
    } else if (VERSION_REPORT.test(line)) continue
    else if (fenced || CODE_LINE.test(line)) code.push(line)
    else if (line.length > LONGEST_TITLE || !TEMPLATE.test(line)) prose.push(line)
  }
  return { title, prose: prose.join('\n'), code: code.join('\n') }
}

/** Drops HTML comments, which hold the instructions of an issue template. */
function withoutComments(text: string): string {
  const [start = '', ...rest] = text.split('<!--')
  const kept = start + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('')
  return kept.trim() === '' ? text : kept
}

/** The words of a link. Only its last part says what it is about. */
function urlWords(url: string): string {
  const last = url.replace(/\?.*/, '').split('/').slice(3).findLast(Boolean) ?? ''
  return last.length > 60 ? '' : last
}
