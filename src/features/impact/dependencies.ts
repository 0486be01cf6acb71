import { isManifest } from '../../code/files/file-kinds.js'
import { packagesIn } from '../../code/workspaces/layout.js'
import { isCode, languageOf, LANGUAGES } from '../../languages/lookup.js'
import type { DependencyChange, DependencyRules, Versions } from '../../languages/shared/dependencies.js'
import type { Language } from '../../languages/shared/language.js'
import { Link } from '../../languages/shared/links.js'
import { filesOf } from '../../repo/files/cached.js'
import { memoised } from '../../util/collections.js'
import { baseNameOf, holds, parentOf, ROOT } from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'
import type { ChangeContext } from './change-context.js'

/** A file that the change of a manifest or a lockfile comes down to. */
export interface StandIn {
  path: string
  reason: string
}

export interface PackageEffect {
  users: StandIn[]
  /** The code that may read the file itself. */
  readers: StandIn[]
  /** The folders whose tests may all depend on a package, and the language of those tests. */
  wide: (StandIn & { language: Language })[]
}

/** Finds the files that a change to a manifest or a lockfile bears on, package by package. */
export class PackageUsers {
  constructor(private readonly context: ChangeContext) {}

  /** Undefined where the file cannot be compared, or more than its packages changed. */
  async effectOf(versions: Versions): Promise<PackageEffect | undefined> {
    const { snapshot, parts } = this.context
    for (const language of LANGUAGES) {
      const rules = await language.loadDependencyRules?.()
      const compare = rules?.comparers.find(([name]) => name.test(baseNameOf(versions.path)))?.[1]
      if (!compare) continue
      const tree = {
        root: snapshot.root,
        files: filesOf(snapshot),
        packages: packagesIn(parts.resolvedMap.layout, language),
      }
      // A file that does not parse is for its own tool to refuse.
      const change = await (async () => compare(versions, tree))().catch(() => undefined)
      return change && this.usersOf(versions.path, change, language, rules)
    }
    return undefined
  }

  private usersOf(
    file: string,
    { packages, isDescribed }: DependencyChange,
    language: Language,
    rules: DependencyRules,
  ): PackageEffect {
    const effect: PackageEffect = {
      users: [],
      readers: this.readersOf(file, isDescribed ? rules.descriptionReaders : undefined, language),
      wide: [],
    }
    const distinct = new Map(packages.map((each) => [`${each.name}\0${each.requiredAt ?? ''}`, each]))
    for (const { name, requiredAt, isOnlyByName } of distinct.values()) {
      const { imported, mentioned } = this.usesIn(language, rules)
      // Only what a manifest requires is asked for by a bare name. Other packages' names are mostly plain words.
      const tables =
        requiredAt === undefined || (rules.bystanders.test(name) && !isOnlyByName) ? [imported] : [imported, mentioned]
      const users = rules.keysOf(name).flatMap((key) => tables.flatMap((table) => table.get(key) ?? []))
      const own = users
        .filter((path) => holds(parentOf(file), path) || holds(requiredAt ?? '', path))
        .filter((path) => this.gets(path, name, requiredAt))
      effect.users.push(...own.map((path) => ({ path, reason: `uses ${name}, which changed in ${file}` })))
      if (requiredAt === undefined || rules.bystanders.test(name)) continue
      if (rules.tools?.test(name))
        effect.wide.push({
          path: requiredAt,
          language,
          reason: `${file} changes ${name}, which runs or builds the tests`,
        })
      else if (own.length === 0 && !isOnlyByName)
        effect.wide.push({ path: requiredAt, language, reason: `${file} changes ${name}, whose users no import shows` })
    }
    return effect
  }

  /** A workspace that requires the package itself gets the version that it asks for. */
  private gets(path: string, name: string, requiredAt: string | undefined): boolean {
    const home = this.context.parts.resolvedMap.workspaceOf(path)?.path ?? ROOT
    return home === requiredAt || !this.manifestWordsAt(home).has(name)
  }

  private readonly manifestWordsAt = memoised((folder) => {
    const { parts, snapshot } = this.context
    const manifests = parts.resolvedMap.manifestsAt(folder)?.packages ?? []
    return new Set(
      manifests.flatMap(
        ({ file }) => snapshot.reader.unmaskedText(file).match(/(?<![\w@./-])[\w@./-]+(?=["']? ?[:=<>~[]| v\d)/g) ?? [],
      ),
    )
  })

  /** The code that names the file, and with `descriptions` that which may read what it says of its package. */
  private readersOf(file: string, descriptions: RegExp | undefined, language: Language): StandIn[] {
    const { links, parts } = this.context
    const node = links.nodeOf(file)
    const linked = node === undefined ? [] : links.dependentsOf(node, Link.guess)
    const stem = `/${baseNameOf(file).replace(/\.\w+$/, '')}`
    const readers = linked
      .filter(
        (link) =>
          this.textOf(links.paths[link.node]!).includes(baseNameOf(file)) ||
          links.importOf(link)?.specifier.endsWith(stem),
      )
      .map((link) => links.paths[link.node]!)
    const names = parts.resolvedMap.manifestsAt(parentOf(file))?.packages.flatMap(({ name }) => name ?? []) ?? []
    const isAbout = (path: string): boolean =>
      holds(parentOf(file), path) ||
      names.some((name) => new RegExp(`\\(["']${escapeRegExp(name)}["']\\)`, 'i').test(this.textOf(path)))
    if (descriptions)
      readers.push(
        ...this.filesIn(language).filter(
          (path) => isCode(path) && descriptions.test(this.textOf(path)) && isAbout(path),
        ),
      )
    return readers.map((path) => ({ path, reason: `may read ${file}` }))
  }

  private readonly uses = new Map<Language, Record<'imported' | 'mentioned', Map<string, string[]>>>()

  /** By key, the files that ask for a package. */
  private usesIn(language: Language, rules: DependencyRules): Record<'imported' | 'mentioned', Map<string, string[]>> {
    const byKey = (keysIn: (path: string) => readonly string[]): Map<string, string[]> => {
      const users = new Map<string, string[]>()
      for (const path of this.filesIn(language, rules.scripts))
        for (const key of new Set(keysIn(path))) (users.get(key) ?? users.set(key, []).get(key)!).push(path)
      return users
    }
    if (!this.uses.has(language))
      this.uses.set(language, {
        imported: byKey((path) =>
          this.context.index.fact('imports', path).flatMap(({ specifier }) => rules.keysImportedBy(specifier)),
        ),
        mentioned: byKey((path) => rules.keysMentionedIn(path, this.textOf(path))),
      })
    return this.uses.get(language)!
  }

  /** Its code, and the settings that may name its packages. A manifest counts only where it is a build script. */
  private filesIn(language: Language, scripts?: RegExp): string[] {
    const { index } = this.context
    const isSetting = (path: string): boolean =>
      index.roleOf(path) === 'config' && !path.startsWith('.github/') && !isManifest(path)
    return index.paths.filter((path) => languageOf(path) === language || isSetting(path) || scripts?.test(path))
  }

  private readonly textOf = memoised((path) => this.context.snapshot.reader.unmaskedText(path))
}
