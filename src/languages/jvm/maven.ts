import { parse, type TNode } from 'txml/txml'
import { messageOf } from '../../util/errors.js'
import { childOf, resolveFrom } from '../../util/paths.js'
import type { ManifestReader, Requirement } from '../shared/ecosystem.js'
import { lineOfName, ManifestError } from '../shared/manifest-text.js'

const FILE = 'pom.xml'

export const readPom: ManifestReader = (tree, folder) => {
  const file = childOf(folder, FILE)
  const text = tree.text(file)
  if (text === undefined) return undefined
  const project = projectOf(file, text)
  const name = textAt(project, 'artifactId')
  const group = textAt(project, 'groupId') ?? textAt(project, 'parent', 'groupId') ?? ''
  // What any profile adds is part of the repository, whichever profiles a build turns on.
  const owners = [project, ...nodesAt(project, 'profiles', 'profile')]
  const under = (...tags: string[]): TNode[] => owners.flatMap((owner) => nodesAt(owner, ...tags))
  const members = under('modules', 'module').map((module) =>
    resolveFrom(folder, (textAt(module) ?? '').replace(/\/[^/]*\.xml$/, '')),
  )
  const required = [
    ...under('dependencies', 'dependency'),
    ...under('dependencyManagement', 'dependencies', 'dependency').filter((node) => textAt(node, 'scope') === 'import'),
    ...under('build', 'plugins', 'plugin'),
    ...under('parent'),
  ]
  const description = textAt(project, 'description')
  return {
    file,
    name,
    keys: name === undefined ? [] : [`${group}:${name}`, name],
    description: description?.includes('${') ? undefined : description,
    members: members.length > 0 ? members : undefined,
    onlyGathers: members.length > 0,
    requirements: required.map((node) => requirementOf(node, text)),
  }
}

function projectOf(file: string, text: string): TNode {
  let project: TNode | string | undefined
  try {
    // By default `link` and `input` are read as in HTML, where they have no end tag.
    project = parse(text, { selfClosingTags: [], decodeEntities: true }).find((node) => isTag(node, 'project'))
  } catch (error) {
    if (error instanceof RangeError) throw new ManifestError(file, 1, 'it is nested too deeply')
    const [what = '', line = ''] = messageOf(error).split('\nLine: ')
    throw new ManifestError(file, (parseInt(line) || 0) + 1, what.toLowerCase())
  }
  if (typeof project === 'object') return project
  throw new ManifestError(file, 1, 'it has no <project>')
}

function requirementOf(node: TNode, text: string): Requirement {
  const name = textAt(node, 'artifactId') ?? ''
  const group = textAt(node, 'groupId') ?? 'org.apache.maven.plugins'
  return {
    name,
    // A group that is a property nearly always means the project's own.
    key: group.includes('${') ? name : `${group}:${name}`,
    line: lineOfName(text, '<artifactId>\\s*', name, '\\s*<'),
    dev: textAt(node, 'scope') === 'test',
  }
}

function isTag(node: TNode | string, tag: string): node is TNode {
  return typeof node === 'object' && node.tagName === tag
}

function nodesAt(node: TNode, ...tags: string[]): TNode[] {
  return tags.reduce(
    (nodes, tag) => nodes.flatMap(({ children }) => children.filter((child) => isTag(child, tag))),
    [node],
  )
}

function textAt(node: TNode, ...tags: string[]): string | undefined {
  const parts = nodesAt(node, ...tags)[0]?.children.filter((child) => typeof child === 'string')
  return parts?.join('').trim() || undefined
}
