/** Deeper questions get the answer for "not known", well before the stack ends. */
const MOST_DEPTH = 120

/** After this many steps for one question, answers that met a cycle are kept too, so that cycles cannot multiply the work. */
const MOST_CAREFUL_STEPS = 5000

export interface MemoTable<Answer> {
  get(key: object, work: () => Answer): Answer
  isUnderWay(key: object): boolean
}

/** Remembers the answers to questions that may depend on themselves. One that rests on an open question is not kept. */
export class RecursiveMemo {
  private depth = 0
  private steps = 0
  /** The depth of the outermost open question that the current one has run into. */
  private outermostMet = Infinity

  /** `meanwhile` answers a question that is asked again while it is open. */
  table<Answer>(meanwhile: Answer): MemoTable<Answer> {
    const answers = new Map<object, Answer>()
    const open = new Map<object, number>()
    const isUnderWay = (key: object): boolean => {
      this.outermostMet = Math.min(this.outermostMet, open.get(key) ?? Infinity)
      return open.has(key)
    }
    const get = (key: object, work: () => Answer): Answer => {
      const known = answers.get(key)
      if (known) return known
      if (this.depth > MOST_DEPTH) this.outermostMet = 0
      if (isUnderWay(key) || this.depth > MOST_DEPTH) return meanwhile
      const { depth, outermostMet } = this
      this.steps = depth === 0 ? 0 : this.steps + 1
      this.outermostMet = Infinity
      open.set(key, this.depth++)
      try {
        const answer = work()
        if (this.outermostMet >= depth || this.steps > MOST_CAREFUL_STEPS) answers.set(key, answer)
        return answer
      } finally {
        open.delete(key)
        this.depth = depth
        this.outermostMet = Math.min(outermostMet, this.outermostMet >= depth ? Infinity : this.outermostMet)
      }
    }
    return { get, isUnderWay }
  }
}
