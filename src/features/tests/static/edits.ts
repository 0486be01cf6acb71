import { isManifest } from '../../../code/files/file-kinds.js'
import { holdersOf } from '../../../code/index/word-holders.js'
import { editOf, lacking, type CodeEdit } from '../../../code/structure/edit.js'
import type { Structures } from '../../../code/structure/store.js'
import { isCode, moduleSystemOf } from '../../../languages/lookup.js'
import { importedName } from '../../../languages/shared/imports.js'
import { Link } from '../../../languages/shared/links.js'
import type { StructureRules } from '../../../languages/shared/structure.js'
import { cached } from '../../../repo/files/cached.js'
import { ALL_NAMES, type TopStatement } from '../../../syntax/structure/model.js'
import { digestOf } from '../../../util/digest.js'
import { baseNameOf, parentOf, upwardFrom } from '../../../util/paths.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { ChangeSet } from '../../impact/change-set.js'
import type { StandIn } from '../../impact/dependencies.js'
import { versionsOf } from '../../impact/versions.js'

/** Past this many edited files of code, each counts as a whole. */
const MOST_EDITS = 200

/** An edit, with what its language and its repository make of it. */
export interface JudgedEdit extends CodeEdit {
  rules: StructureRules
  /** The files that only one of its versions loads. Undefined where an import leads we know not where. */
  loads: { added: string[]; removed: string[] } | undefined
  /** The runner checks its types. */
  isChecked: boolean
}

export interface Edits {
  /** Of the files whose code changed. */
  byPath: Map<string, JudgedEdit>
  /** The files in which nothing changed that other code can run. */
  inert: Set<string>
  /** By path, the files that read its text, and the tests that see what no other code does. */
  readers: Map<string, StandIn[]>
  direct: [node: number, reason: string][]
}

/** Compares the two versions of each changed file of code. */
export async function editsOf(
  context: ChangeContext,
  structures: Structures,
  change: ChangeSet,
  analysis: ChangeAnalysis,
): Promise<Edits> {
  const { links, isTest, snapshot } = context
  const edits: Edits = { byPath: new Map(), inert: new Set(), readers: new Map(), direct: [] }
  const counted = new Set(analysis.counted)
  const files = change.files.filter(
    ({ path }) => counted.has(path) && isCode(path) && context.roleOf(path) !== 'fixture' && !isManifest(path),
  )
  if (files.length > MOST_EDITS) return edits
  for (const { path, ...texts } of (await versionsOf(snapshot, { ...change, files })).values()) {
    const rules = await structures.rulesOf(path)
    const [before, now] = [
      await structures.ofText(path, texts.before, 'before'),
      await structures.ofText(path, texts.now, change.isPast ? 'after' : 'now'),
    ]
    const edit = before && now && editOf(before, now)
    if (!rules || !edit || edit.isOpaque) continue
    const node = links.nodeOf(path)!
    if (edit.documented.length > 0) {
      const readers = docReadersOf(context, rules)
      // Code that is handed a definition may show its documentation, as a command's help does.
      if ([path, ...links.importersOf(path)].some((each) => readers.has(each) && !context.isOnlyTest(each)))
        edit.added.push(...edit.documented)
      for (const reader of [...readers].map((each) => links.nodeOf(each)!))
        if (isTest[reader] && analysis.reach.has(reader))
          edits.direct.push([reader, `may read the documentation in ${path}`])
    }
    const changed = [...edit.removed, ...edit.added]
    if (isTest[node] && (context.isOnlyTest(path) || changed.length + edit.documented.length > 0))
      edits.direct.push([node, 'changed'])
    edits.readers.set(path, textReadersOf(context, node))
    if (changed.every(({ kind }) => kind === 'test')) edits.inert.add(path)
    else
      edits.byPath.set(path, {
        ...edit,
        rules,
        loads: await loadsOf(context, path, edit),
        isChecked: isChecked(context, path, rules),
      })
  }
  return edits
}

/**
 * The result of work that rests on the tree, on these edits and on `facts` alone. The same change is often asked about
 * twice, to see its tests and then to run them.
 */
export async function cachedForEdits<Value>(
  { snapshot, index, links, tests }: ChangeContext,
  name: string,
  edits: ReadonlyMap<string, JudgedEdit>,
  facts: unknown,
  work: () => Promise<Value>,
): Promise<Value> {
  const version = index.version()
  const codesOf = (statements: readonly TopStatement[]): string[] => statements.map(({ code, docs }) => code + docs)
  const edited = [...edits].map(([path, { before, now, removed, added, loads }]) => [
    path,
    [before.statements, now.statements, removed, added].map(codesOf),
    loads,
  ])
  if (version === undefined || edits.size === 0) return work()
  return cached(snapshot, name, digestOf(JSON.stringify([version, links.key, tests, edited, facts])), work)
}

function docReadersOf({ index, snapshot }: ChangeContext, { docReaders = [] }: StructureRules): Set<string> {
  return new Set(
    docReaders.flatMap((word) =>
      [...holdersOf(index, word)].filter((path) => isCode(path) && snapshot.reader.unmaskedText(path).includes(word)),
    ),
  )
}

const READS_TEXT =
  /read_?(?:File|text|string|to_string|All|bytes|lines)|\bopen\(|include_(?:str|bytes)|go:embed|Parse(?:File|Dir)/i
const READS_IMPORTED = /getsource|\?raw\b/

/** The code that has a path to a file, or to its folder, and reads files. */
function textReadersOf({ links, index, snapshot }: ChangeContext, node: number): StandIn[] {
  const path = links.paths[node]!
  const folders = new Set(parentOf(path).split('/'))
  const leadsHere = (name: string): boolean =>
    name.endsWith(baseNameOf(path)) || (name.includes('/') && folders.has(baseNameOf(name.replace(/\/$/, ''))))
  const sourceReaders = new Set([...holdersOf(index, 'getsource'), ...holdersOf(index, 'getsourcelines')])
  return links.dependentsOf(node, Link.guess).flatMap((link) => {
    const reader = links.paths[link.node]!
    const { quoted, prefixes } = index.fact('hints', reader)
    const imported = links.importOf(link)
    const reads = imported
      ? READS_IMPORTED.test(imported.specifier) ||
        (sourceReaders.has(reader) && READS_IMPORTED.test(snapshot.reader.unmaskedText(reader)))
      : [Link.name, Link.folder, Link.guess].includes(link.kind as never) &&
        [...quoted, ...prefixes].some(leadsHere) &&
        READS_TEXT.test(snapshot.reader.unmaskedText(reader))
    return reads ? { path: reader, reason: `may read the text of ${path}` } : []
  })
}

async function loadsOf(
  context: ChangeContext,
  path: string,
  { before, now, added, removed }: CodeEdit,
): Promise<JudgedEdit['loads']> {
  if (![...added, ...removed].some(({ kind }) => kind === 'import')) return { added: [], removed: [] }
  const resolve = (await context.importGraph()).resolverOf(moduleSystemOf(path)!)
  const targetsOf = ({ specifier, taken }: TopStatement): readonly string[] =>
    resolve(path, { specifier: specifier!, line: 1, names: taken === ALL_NAMES ? [] : [importedName(taken!)] })
  const importsIn = (statements: readonly TopStatement[]): TopStatement[] =>
    statements.filter(({ kind }) => kind === 'import')
  if (importsIn(added).some((each) => each.specifier!.startsWith('.') && targetsOf(each).length === 0)) return undefined
  const [old, fresh] = [before, now].map(({ statements }) => new Set(importsIn(statements).flatMap(targetsOf))) as [
    Set<string>,
    Set<string>,
  ]
  return {
    added: [...fresh].filter((target) => !old.has(target)),
    removed: [...old].filter((target) => !fresh.has(target)),
  }
}

function isChecked(
  { links, snapshot, roleOf }: ChangeContext,
  path: string,
  { typeCheckers }: StructureRules,
): boolean {
  if (!typeCheckers) return false
  const folders = new Set(upwardFrom(parentOf(path)))
  return links.paths.some(
    (each) =>
      folders.has(parentOf(each)) && roleOf(each) === 'config' && typeCheckers.test(snapshot.reader.unmaskedText(each)),
  )
}

/** Whether an edit may break the loading or the building of its file, and so all that depend on it. */
export function breaksLoading(edit: JudgedEdit): boolean {
  const { before, now, removed, added, loads, rules, isChecked } = edit
  if (!rules.names || !loads || loads.added.length + loads.removed.length > 0) return true
  if (
    lacking(removed, added, ({ frame }) => frame).some(
      (each) => each.isChecked || (isChecked && each.kind !== 'import'),
    )
  )
    return true
  if (isChecked && lacking(before.functions, now.functions, ({ key, signature }) => key + signature).length > 0)
    return true
  return readsUndeclared(edit)
}

/** A name that nothing declares fails as soon as the statement is run. */
export function readsUndeclared({ before, now, added }: CodeEdit): boolean {
  const known = new Set([
    ...before.statements.flatMap(({ words }) => words),
    ...now.statements.flatMap(({ names }) => names),
  ])
  return added.some(({ reads = [] }) => reads.some((word) => !known.has(word)))
}

/** The names that other files could take before, and no longer can. */
export function namesLostBy({ removed, now }: CodeEdit): string[] {
  const offeredBy = (statements: readonly TopStatement[]): string[] =>
    statements.flatMap(({ names, isPrivate, kind }) => (isPrivate || kind === 'types' ? [] : names))
  const kept = new Set(offeredBy(now.statements))
  return offeredBy(removed).filter((name) => !kept.has(name))
}
