const STRUCTURE = /["[\]{}]/g
const HIDDEN_KEY = /"(?:outputs|attachments|widgets)"\s{0,80}:\s{0,80}[[{]/y

/** Empties a notebook's outputs and keeps its line numbers. It is not parsed, so broken JSON hides them too. */
export function withoutOutputs(text: string): string {
  let kept = ''
  let done = 0
  let depth = 0
  STRUCTURE.lastIndex = 0
  for (let mark = STRUCTURE.exec(text); mark; mark = STRUCTURE.exec(text)) {
    if (mark[0] === '"') {
      HIDDEN_KEY.lastIndex = mark.index
      const opensHidden = depth === 0 && HIDDEN_KEY.test(text)
      STRUCTURE.lastIndex = opensHidden ? HIDDEN_KEY.lastIndex : stringEnd(text, mark.index + 1)
      if (!opensHidden) continue
      kept += text.slice(done, HIDDEN_KEY.lastIndex)
      done = HIDDEN_KEY.lastIndex
      depth = 1
    } else if (depth > 0) {
      depth += mark[0] === '[' || mark[0] === '{' ? 1 : -1
      if (depth > 0) continue
      const hidden = text.slice(done, mark.index)
      const lastLine = hidden.slice(hidden.lastIndexOf('\n') + 1)
      kept += lineBreaksOf(hidden) + (lastLine.trim() === '' ? lastLine : '')
      done = mark.index
    }
  }
  return kept + (depth > 0 ? lineBreaksOf(text.slice(done)) : text.slice(done))
}

function stringEnd(text: string, from: number): number {
  let at = from
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1
  return at + 1
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, '')
}
