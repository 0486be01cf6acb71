import { hintsOf } from '../languages/hints/index.js'
import { importsOf } from '../languages/imports/index.js'
import { outlineOf } from '../languages/index.js'
import { markersOf } from '../languages/markers.js'
import { walkable } from '../languages/scanner/text.js'
import { isDeclared, ownerNameOf, type Definition } from '../languages/types.js'
import type { Decoded } from '../repo/decode.js'
import type { LeftOutReason } from '../repo/listing.js'
import { linesOf } from '../repo/never-shown/present.js'
import { chunksOf } from './chunks.js'
import { Field, fileNameOf, folderOf, inField, termKey } from './fields.js'
import { encodeHints, encodeImports, encodeMarkers } from './file-facts.js'
import { IntList } from './int-list.js'
import { roleOf } from './roles.js'
import { RECODED, STATES, type Facts, type LiveSegment } from './segment.js'
import { encodeContainer, type Labels } from './store/container.js'
import { PostingsWriter } from './store/postings-writer.js'
import { wholeTerm } from './terms.js'

export class SegmentWriter {
  private readonly paths: string[] = []
  private readonly keys: string[] = []
  private readonly imports: string[] = []
  private readonly hints: string[] = []
  private readonly markers: string[] = []
  private readonly states = new IntList()
  private readonly definitionCounts = new IntList()
  private readonly firstChunks = new IntList()
  private readonly chunkLengths = new IntList()
  private readonly postings = new PostingsWriter()
  private readonly scratch = new IntList()

  /** Takes over the live files of an older segment without reading them again. */
  adopt({ segment, live }: LiveSegment): void {
    const newChunks = new Int32Array(segment.chunkLengths.length).fill(-1)
    segment.paths.forEach((path, file) => {
      if (!live[file]) return
      this.startFile(
        path,
        segment.keys[file]!,
        segment.states[file]!,
        segment.definitionCounts[file]!,
        segment.factsOf(file),
      )
      for (let chunk = segment.firstChunks[file]!; chunk < segment.firstChunks[file + 1]!; chunk++) {
        newChunks[chunk] = this.chunkLengths.length
        this.chunkLengths.push(segment.chunkLengths[chunk]!)
      }
    })
    const { scratch, postings } = this
    segment.postings.forEach(scratch, (key) => {
      let term = -1
      for (let at = 0; at < scratch.length; at += 2) {
        const chunk = newChunks[scratch.values[at]!]!
        if (chunk < 0) continue
        if (term < 0) term = postings.vocabulary.numberOf(key)
        postings.add(term, chunk, scratch.values[at + 1])
      }
    })
  }

  leaveOut(path: string, key: string, reason: LeftOutReason): void {
    this.startFile(path, key, STATES.indexOf(reason), 0, { imports: '', hints: '', markers: '' })
  }

  add(path: string, key: string, { text, utf8 }: Decoded): void {
    const lines = linesOf(text)
    const outline = outlineOf(path, lines)
    const definitions = outline.definitions
    const state = STATES.indexOf(roleOf(path, text)) + (utf8 ? 0 : RECODED)
    const scanned = { text, lines, lineKinds: outline.lineKinds }
    const imports = importsOf(path, scanned)
    this.startFile(path, key, state, definitions.filter(isDeclared).length, {
      imports: encodeImports(imports),
      hints: encodeHints(hintsOf(path, scanned, imports)),
      markers: encodeMarkers(markersOf(path, text, lines)),
    })
    const chunks = chunksOf(outline)
    const firstChunk = this.chunkLengths.length
    if (chunks.length > 0) this.addPath(path, firstChunk)
    const body = walkable(text)
    let offset = 0
    for (const { start, end } of chunks) {
      const from = offset
      for (let line = start; line <= end; line++) offset += lines[line - 1]!.length + 1
      this.chunkLengths.push(this.postings.addText(body, from, offset - 1, this.chunkLengths.length))
    }
    let chunk = 0
    for (const definition of definitions) {
      while (chunks[chunk]!.end < definition.line) chunk++
      this.addDefinition(definition, firstChunk + chunk)
    }
  }

  encode(labels: Labels): Buffer {
    this.firstChunks.push(this.chunkLengths.length)
    const [firstChunks, chunkLengths] = [this.firstChunks.view(), this.chunkLengths.view()]
    const lengthOf = (file: number): number =>
      chunkLengths.subarray(firstChunks[file], firstChunks[file + 1]).reduce((sum, length) => sum + length, 0)
    return encodeContainer(labels, {
      paths: this.paths,
      keys: this.keys,
      imports: this.imports,
      hints: this.hints,
      // Most repositories have no marker, and then a query has nothing to read.
      markers: this.markers.some(Boolean) ? this.markers : [],
      states: this.states.view(),
      definitionCounts: this.definitionCounts.view(),
      fileLengths: Int32Array.from(this.paths.keys(), lengthOf),
      firstChunks,
      chunkLengths,
      ...this.postings.encode(),
    })
  }

  private startFile(path: string, key: string, state: number, definitionCount: number, facts: Facts): void {
    this.imports.push(facts.imports)
    this.hints.push(facts.hints)
    this.markers.push(facts.markers)
    this.paths.push(path)
    this.keys.push(key)
    this.states.push(state)
    this.definitionCounts.push(definitionCount)
    this.firstChunks.push(this.chunkLengths.length)
  }

  private addPath(path: string, chunk: number): void {
    const name = fileNameOf(path)
    for (const folder of folderOf(path).split('/')) this.addTerms(Field.folder, folder, chunk)
    this.addTerms(Field.name, name, chunk)
    this.postings.addKey(termKey(Field.name, wholeTerm(name)), chunk)
  }

  private addDefinition(definition: Definition, chunk: number): void {
    const { name } = definition
    this.addTerms(Field.symbol, name, chunk)
    if (!isDeclared(definition)) return
    this.postings.addKey(termKey(Field.definition, name), chunk)
    const owner = ownerNameOf(definition)
    if (owner !== undefined) this.postings.addKey(termKey(Field.definition, `${owner}.${name}`), chunk)
  }

  private addTerms(field: Field, name: string, chunk: number): void {
    const { scratch, postings } = this
    scratch.length = 0
    // The vocabulary has met most names in the text already.
    postings.vocabulary.scan(walkable(name), 0, name.length, scratch)
    for (let at = 0; at < scratch.length; at++)
      postings.addKey(inField(field, postings.vocabulary.keys.values[scratch.values[at]!]!), chunk)
  }
}
