import type { Corpus } from './corpus.js'

/** The files in scope that hold one term, and how often. One instance is filled anew for each term. */
export class Holders {
  readonly files: Int32Array
  readonly counts: Int32Array
  length = 0
  /** How many chunks of those files hold it. */
  chunks = 0

  constructor(private readonly corpus: Corpus) {
    this.files = new Int32Array(corpus.inScope.length)
    this.counts = new Int32Array(corpus.inScope.length)
  }

  gather(postings: Int32Array): void {
    const { files, counts } = this
    const { inScope, index } = this.corpus
    const { chunkFiles } = index
    let length = 0
    let chunks = 0
    let last = -1
    for (let at = 0; at < postings.length; at += 2) {
      const file = chunkFiles[postings[at]!]!
      if (file < 0 || inScope[file] === 0) continue
      if (file !== last) {
        files[length] = last = file
        counts[length++] = 0
      }
      counts[length - 1]! += postings[at + 1]!
      chunks++
    }
    this.length = length
    this.chunks = chunks
  }
}
