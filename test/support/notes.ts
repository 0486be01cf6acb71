import { stringify } from 'yaml'

/** The file of a note, to be spread among a project's files. */
export function note(id, fields = {}, body = '') {
  return {
    [`docs/knowledge/${id}.md`]: `---\n${stringify({ id, kind: 'convention', title: id, ...fields })}---\n\n${body}\n`,
  }
}

export const idsOf = (receipt) => receipt.data.notes.map(({ id }) => id)

export const sectionOf = (receipt, title) => receipt.data.sections.find((section) => section.title === title)

export const placedProblemsOf = (receipt) =>
  receipt.data.problems.map(({ file, line, severity, code }) => `${file}:${line} ${severity} ${code}`)
