import { fileNameOf } from '../../code/files/file-kinds.js'
import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm } from '../../code/index/terms/terms.js'
import { languageOf } from '../../languages/lookup.js'
import { folderOf, holds, parentOf } from '../../util/paths.js'
import type { Corpus } from '../scoring/corpus.js'
import { largest } from '../scoring/formulas.js'
import type { UsedName } from '../chunks/used-names.js'

/** A member with more definitions than this, and no import to tell them apart, leads nowhere. */
const MOST_NAMESAKES = 4
const MOST_IMPORTS = 80

/** A name as its module has it, and the words of that module's specifier. */
interface Imported {
  name: string
  from: string[]
  /** The specifier is one word, as that of a library mostly is. */
  isBare: boolean
}

const partsOf = (specifier: string): string[] => specifier.match(/[\w-]+/g) ?? []

/**
 * Says where the names of one file are defined, from its imports and the index's definitions. `refs` also knows types,
 * but has to parse for them, and a query has no time for that.
 */
export class NameLookup {
  /** By the name that it has in this file. */
  private readonly imported = new Map<string, Imported>()
  private readonly path: string

  constructor(
    private readonly corpus: Corpus,
    private readonly file: number,
  ) {
    this.path = corpus.index.paths[file]!
    for (const { specifier, names = [], isImplied } of corpus.index.fact('imports', this.path)) {
      if (isImplied) continue
      const [from, isBare] = [partsOf(specifier), /^[\w-]+$/.test(specifier)]
      for (const { name, localName } of names)
        this.imported.set(localName, { name: name === 'default' ? localName : name, from, isBare })
      const last = from.at(-1)
      if (last && !this.imported.has(last)) this.imported.set(last, { name: last, from, isBare })
    }
  }

  /** The files that may define it, this one among them. */
  resolve({ name, receiver }: UsedName): number[] {
    const imported = this.imported.get(receiver ?? name)
    const definers = this.definersOf(receiver === undefined ? (imported?.name ?? name) : name)
    if (definers.length === 0) return receiver === undefined && imported ? this.moduleOf(imported) : []
    if (imported) return this.nearest(definers, imported, [...imported.from, imported.name])
    const isOwn = definers.includes(this.file)
    if (receiver === undefined) {
      if (isOwn) return [this.file]
      const { paths } = this.corpus.index
      const visible = definers.filter(
        (file) =>
          (languageOf(this.path)?.sharesFolderScope === true && folderOf(paths[file]!) === folderOf(this.path)) ||
          this.imported.has(fileNameOf(paths[file]!)),
      )
      // Where imports do not tell, a distinctive name with one definition has to do.
      const isUnlisted = languageOf(this.path)?.modules?.listsNoNames ?? !languageOf(this.path)?.modules
      const isUnique = definers.length === 1 && /.[A-Z_]|^[A-Z]/.test(name) && isUnlisted
      return visible.length > 0 || !isUnique ? visible : definers
    }
    return definers.length <= MOST_NAMESAKES ? definers : isOwn ? [this.file] : []
  }

  /** Whether the file says where the name comes from. A member of some value may be anyone's. */
  isDeclaredFor({ receiver }: UsedName): boolean {
    return receiver === undefined || this.imported.has(receiver)
  }

  /** The files that its imports lead to. A name leads to its definition, past the file that only passes it on. */
  importedFiles(): Set<number> {
    const files = new Set<number>()
    for (const imported of [...this.imported.values()].slice(0, MOST_IMPORTS)) {
      const definers = this.nearest(this.definersOf(imported.name), imported)
      const found = imported.name === imported.from.at(-1) || definers.length === 0 ? this.moduleOf(imported) : definers
      for (const file of found.length > 0 ? found : definers) files.add(file)
    }
    return files
  }

  /** The files that an import means if it is of a whole module. */
  private moduleOf(imported: Imported): number[] {
    const { index } = this.corpus
    const parts = imported.from.at(-1) === imported.name ? imported.from : [...imported.from, imported.name]
    const endsInExtension = parts.length > 1 && languageOf(parts.slice(-2).join('.')) === languageOf(this.path)
    const name = parts.at(endsInExtension ? -2 : -1)!
    const named = this.own(index.filesWith(Field.name, wholeTerm(name))).filter(
      (file) => fileNameOf(index.paths[file]!) === name,
    )
    return this.nearest(named, imported, parts)
  }

  private definersOf(name: string): number[] {
    return this.own(this.corpus.index.filesWith(Field.definition, name))
  }

  private own(files: number[]): number[] {
    const { index, inScope } = this.corpus
    const language = languageOf(this.path)
    return files.filter(
      (file) =>
        inScope[file] &&
        (file === this.file || (index.roles[file] === 'source' && languageOf(index.paths[file]!) === language)),
    )
  }

  /** Those whose paths repeat most of a specifier, and then lie nearest. None where it leads out of the repository. */
  private nearest(all: number[], { from, isBare }: Imported, specifier = from): number[] {
    const folder = folderOf(this.path)
    // A library's name does not mean a file of that name somewhere else in the tree.
    const isInReach = (path: string): boolean =>
      path.split('/').includes(from[0]!) || (fileNameOf(path) === from[0] && holds(parentOf(path), this.path))
    const files = isBare ? all.filter((file) => isInReach(this.corpus.index.paths[file]!)) : all
    const scores = files.map((file) => {
      const path = this.corpus.index.paths[file]!
      const parts = partsOf(path)
      return specifier.filter((part) => parts.includes(part)).length + (path.startsWith(folder) ? 0.5 : 0)
    })
    const best = largest(scores, specifier.length > 1 ? 0.5 : 0)
    const found = files.filter((_, at) => scores[at] === best)
    return found.length <= MOST_NAMESAKES ? found : []
  }
}
