import { groupedBy } from '../../util/collections.js'
import { baseNameOf, below, parentOf } from '../../util/paths.js'
import { Link, type LinkBuilder } from '../shared/links.js'

const NUXT_CONFIG = /^nuxt\.config\.\w+$/
const BUNDLER_CONFIG = /^(?:vite|vitest|webpack|vue|rollup|quasar)\.config\.\w+$/
const SCRIPT = /\.(?:vue|svelte|[cm]?[jt]sx?)$/
/** The folders whose exports Nuxt offers to every file. */
const USUAL_FOLDERS = ['composables', 'utils', 'stores']
const EXPORTED = /^export (?:async )?(?:function\*?|const|let|class|enum) ([\w$]+)|^export (?:const )?\{([^}]*)\}/gm

/** Links the files of an application to the components and functions that its framework imports for them by name. */
export function linkAutoImports(graph: LinkBuilder): void {
  const textOf = (path: string): string => graph.files.text(path) ?? ''
  for (const config of graph.paths.filter((path) => path.includes('.config.'))) {
    const name = baseNameOf(config)
    const usesPlugin =
      BUNDLER_CONFIG.test(name) &&
      graph
        .writtenImportsOf(config)
        .some(({ specifier }) => /^unplugin-(?:auto-import|\w+-components)\b/.test(specifier))
    if (!usesPlugin && !NUXT_CONFIG.test(name)) continue

    const home = parentOf(config)
    const files = graph.under(home).filter((path) => SCRIPT.test(path))
    const listed = (textOf(config).match(/\b(?:dirs|components|imports)\s*:\s*\[[^\]]{0,2000}/g) ?? []).flatMap(
      (list) => [...list.matchAll(/["'`][~@./]*([\w/-]+)/g)].map(([, folder]) => folder!.replace(/\/$/, '')),
    )
    const offers = files
      .filter((path) => !graph.isOfTests(path))
      .flatMap((path) => {
        const inside = `/${below(home, path)}`
        const folder = ['components', ...USUAL_FOLDERS, ...listed].find((each) => inside.includes(`/${each}/`))
        if (folder === undefined) return []
        const names = [
          ...fileNamesOf(inside.slice(inside.indexOf(`/${folder}/`) + folder.length + 2)),
          ...exportsOf(textOf(path)),
        ]
        return names.map((each) => ({ path, key: keyOf(each) }))
      })
    const byKey = groupedBy(offers, ({ key }) => key)
    for (const path of files) {
      const used = textOf(path).match(/(?<=<)[a-z][\w-]*|(?<![.\w$])[\w$]+/g) ?? []
      const keys = new Set(used.map(keyOf).flatMap((key) => [key, key.replace(/^lazy/, '')]))
      for (const target of new Set([...keys].flatMap((key) => byKey.get(key) ?? []).map((offer) => offer.path)))
        graph.link(path, target, Link.guess)
    }
  }
}

/** `tide-badge`, `TideBadge` and `tideBadge` are one name. */
function keyOf(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase()
}

/** A file is offered under its name, and under that with its folders before it, less those that the name repeats. */
function fileNamesOf(inside: string): string[] {
  const parts = inside.replace(/(?:\/index)?\.[\w.]{1,40}$/, '').split('/')
  const name = parts.pop()!
  return [name, ...parts.map((_, at) => parts.slice(0, at + 1).join('') + name)]
}

function exportsOf(text: string): string[] {
  return [...text.matchAll(EXPORTED)].flatMap(
    ([, name, list]) => name ?? list!.match(/(?<![\w$])[\w$]+(?=\s*(?:,|$))/g) ?? [],
  )
}
