import { dialectOf, outlineOf } from '../../../languages/lookup.js'
import type { LeftOutReason } from '../../../repo/files/listing.js'
import type { FileText } from '../../../repo/redaction/file-text.js'
import { findSecrets } from '../../../repo/redaction/mask.js'
import { withMasks } from '../../../repo/redaction/spans.js'
import { isDeclared, ownerNameOf, type Definition } from '../../../syntax/outline.js'
import { plainOutlineOf } from '../../../syntax/scanner/prose.js'
import { IntList } from '../../../util/int-list.js'
import { linesOf } from '../../../util/lines.js'
import { folderOf } from '../../../util/paths.js'
import { walkable } from '../../../util/walkable.js'
import { indexedChunksOf, isKnownByText } from '../../files/chunks.js'
import { findFacts } from '../../files/facts.js'
import { fileNameOf } from '../../files/file-kinds.js'
import { isIncidental, roleOf } from '../../files/roles.js'
import { encodeContainer, type Labels } from '../store/container.js'
import { encodeFacts, NO_FACTS } from '../store/file-facts.js'
import { PostingsWriter } from '../store/postings-writer.js'
import { NOT_UNICODE, NOT_VERBATIM, stampOf, STATES } from '../store/segment.js'
import { Field, inField, termKey } from '../terms/fields.js'
import { wholeTerm } from '../terms/terms.js'
import type { Vocabulary } from '../terms/vocabulary.js'
import { FileTable } from './file-table.js'

/** Turns the text of files into a segment. */
export class SegmentWriter {
  private readonly table = new FileTable()
  private readonly postings: PostingsWriter
  private readonly scratch = new IntList()

  constructor(vocabulary: Vocabulary) {
    this.postings = new PostingsWriter(vocabulary)
  }

  get postingCount(): number {
    return this.postings.count
  }

  leaveOut(path: string, key: string, reason: LeftOutReason): void {
    const state = STATES.indexOf(reason)
    this.table.addFile({ path, key, state, definitionCount: 0, stamp: 0, facts: NO_FACTS })
  }

  add(path: string, key: string, file: FileText & { changedAt: number }): void {
    const secrets = findSecrets(path, file.text)
    // The index holds only what may be shown, or a query could test guesses at a secret.
    const text = withMasks(file.text, secrets)
    const isVerbatim = file.isVerbatim && secrets.length === 0
    const lines = linesOf(text)
    const role = roleOf(path, text)
    // The keys of test data, translations and lockfiles are no place where anything is set.
    const hasKeysOnly = dialectOf(path)?.isData === true
    const outline =
      hasKeysOnly && role !== 'data' && isIncidental(role) ? plainOutlineOf(lines) : outlineOf(path, lines)
    const definitions = outline.definitions
    const isByText = isKnownByText(path)
    const state =
      STATES.indexOf(role) + (isVerbatim ? 0 : NOT_VERBATIM) + (file.encoding === 'unknown' ? NOT_UNICODE : 0)

    this.table.addFile({
      path,
      key,
      state,
      definitionCount: isByText ? 0 : definitions.filter(isDeclared).length,
      stamp: stampOf(file.changedAt),
      facts: encodeFacts({ ...findFacts(path, text, lines, outline), secrets }),
    })
    const chunks = indexedChunksOf(path, outline)
    const firstChunk = this.table.chunkCount
    const body = walkable(text)
    let offset = 0
    for (const { start, end } of chunks) {
      const from = offset
      for (let line = start; line <= end; line++) offset += lines[line - 1]!.length + 1
      this.table.addChunk(this.postings.addText(body, from, offset - 1, this.table.chunkCount))
    }
    if (chunks.length > 0) this.addPath(path, firstChunk)
    let chunk = 0
    for (const definition of definitions) {
      while (chunks[chunk]!.end < definition.line) chunk++
      if (!isByText) this.addTerms(Field.symbol, definition.name, firstChunk + chunk)
      this.addDefinition(definition, firstChunk + chunk)
    }
  }

  encode(labels: Labels): Buffer {
    return encodeContainer(labels, { ...this.table.sections(), ...this.postings.encode() })
  }

  private addPath(path: string, chunk: number): void {
    const name = fileNameOf(path)
    this.addTerms(Field.folder, folderOf(path), chunk)
    this.addTerms(Field.name, name, chunk)
    this.postings.addKey(termKey(Field.name, wholeTerm(name)), chunk)
  }

  private addDefinition(definition: Definition, chunk: number): void {
    const { name } = definition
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
