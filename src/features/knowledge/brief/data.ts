export const SECTION_KINDS = ['focus', 'rules', 'decisions', 'notes', 'modules', 'adapter', 'state'] as const

export interface BriefSection {
  kind: (typeof SECTION_KINDS)[number]
  title: string
  /** The file that the lines are from, for `read`. */
  ref?: string
  /** The section's lines of Markdown. */
  lines: string[]
  /** How many lines the section lacks. */
  omitted: number
}

export interface BriefData {
  project: string
  /** Null on a detached HEAD, and without git. */
  branch: string | null
  about?: string
  stack: string[]
  /** The project's own commands to test, build and lint. */
  commands: string[]
  sections: BriefSection[]
  /** Lines that found no room, also of sections that are not there. */
  omitted: number
}

/** A section with all that it could show. */
export interface SectionContent extends Omit<BriefSection, 'omitted'> {
  /** The section's claim on the budget, beside the others. */
  weight: number
  /** How many more lines it has, which the config or the size of the budget rules out. */
  beyond?: number
  /** The lines are running text, and not one item each. */
  isProse?: true
  /** Where its lines get room in another order than they are read in: the place of each. */
  rows?: number[]
}
