import type { TNode } from 'txml/txml'
import { childOf, resolveFrom } from '../../../util/paths.js'
import type { ManifestReader, Requirement } from '../../shared/ecosystem.js'
import { lineOfName } from '../../shared/manifest-text.js'
import { nodesAt, rootElementOf, textAt } from '../../shared/xml.js'

const FILE = 'pom.xml'

export const readPom: ManifestReader = (tree, folder) => {
  const file = childOf(folder, FILE)
  const text = tree.text(file)
  if (text === undefined) return undefined
  const project = rootElementOf(file, text, 'project')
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
