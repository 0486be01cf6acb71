import { linesOf } from '../../../util/lines.js'
import { baseNameOf, childOf, resolveFrom } from '../../../util/paths.js'
import type { ManifestReader, ManifestTree, Requirement } from '../../shared/ecosystem.js'

const DEPENDENCY = /^[^#]{0,100}\.add_(?:runtime_|(development_))?dependency[\s(]+(?:["']|%q[<({])([\w.-]+)/
const GEM = /^\s*gem[\s(]+["']([\w.-]+)["'](.*)/
/** What shows that a Gemfile is that of a program, and not only of the tools for docs or for a build. */
const SIGNS_OF_CODE = ['config.ru', 'config/application.rb', '.rspec', 'spec/spec_helper.rb', 'test/test_helper.rb']

/** Both kinds of file are programs. They are not run, so only what is written out counts. */
export const readGems: ManifestReader = (tree, folder) => {
  const own = tree.manifestsIn(folder)
  const specs = own.filter((path) => path.endsWith('.gemspec')).sort((a, b) => a.length - b.length)
  const gemfile = own.find((path) => !specs.includes(path))
  const file = specs[0] ?? gemfile
  if (file === undefined || (specs.length === 0 && !holdsProgram(tree, folder))) return undefined
  const text = tree.text(file) ?? ''
  const names = specs.map((spec) => gemNameOf(spec, tree.text(spec) ?? ''))
  // The lines of a requirement are those of `file`.
  const bundled = gemsIn(tree.text(gemfile ?? '') ?? '', folder).map((gem) =>
    specs.length > 0 ? { ...gem, dev: true, line: 1 } : gem,
  )
  const required = specs.flatMap((spec) => dependenciesIn(tree.text(spec) ?? ''))
  return {
    file,
    name: names[0] ?? '',
    keys: names,
    description: /\.summary\s*=\s*(?:"([^"#\n]+)"|'([^'\n]+)'|%q\{([^}\n]+)\})/.exec(text)?.slice(1).find(Boolean),
    requirements: [...required, ...bundled.filter(({ name }) => !required.some((one) => one.name === name))],
    entries: names.flatMap((name) =>
      [name, name.replaceAll('-', '/')].map((stem) => childOf(folder, `lib/${stem}.rb`)),
    ),
  }
}

function holdsProgram(tree: ManifestTree, folder: string): boolean {
  const has = (name: string): boolean => tree.has(childOf(folder, name))
  const isOfOthers = ['package.json', 'pubspec.yaml', '_config.yml', 'fastlane'].some(has)
  return SIGNS_OF_CODE.some(has) || (!isOfOthers && has('lib') && (has('test') || has('spec')))
}

function gemNameOf(path: string, text: string): string {
  const stated = /(?:\.name\s*=|Specification\.new)[\s(]*["']([\w.-]+)["']/.exec(text)?.[1]
  return stated ?? baseNameOf(path).slice(0, -'.gemspec'.length)
}

function dependenciesIn(gemspec: string): Requirement[] {
  return linesOf(gemspec).flatMap((line, row) => {
    const [, forDevelopment, name] = DEPENDENCY.exec(line) ?? []
    return name === undefined ? [] : { name, key: name, line: row + 1, dev: forDevelopment !== undefined }
  })
}

function gemsIn(gemfile: string, folder: string): Requirement[] {
  /** The indentation of the group that is not for production, while the lines are in one. */
  let group: number | undefined
  return linesOf(gemfile).flatMap((line, row) => {
    const indent = line.search(/\S|$/)
    if (/^\s*group\b/.test(line) && !/:(?:production|default)\b/.test(line)) group ??= indent
    else if (indent === group && /^\s*end\b/.test(line)) group = undefined
    const [, name, options = ''] = GEM.exec(line) ?? []
    if (name === undefined) return []
    const path = /\bpath(?::| =>)\s*["']([^"'#]+)["']/.exec(options)?.[1]
    const dev = group !== undefined || /\bgroups?(?::| =>)/.test(options)
    // A path may name the folder above the gem's own.
    const isOwnFolder = path !== undefined && baseNameOf(resolveFrom(folder, path)) === name
    return { name, key: name, ...(isOwnFolder && { path: resolveFrom(folder, path) }), line: row + 1, dev }
  })
}
