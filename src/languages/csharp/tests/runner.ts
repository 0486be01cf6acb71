import { memoised } from '../../../util/collections.js'
import { holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../../util/paths.js'
import { asOperand, shellQuote } from '../../../util/shell.js'
import { nearestWith, type CommandsFor, type Runner, type RunnerModule } from '../../shared/runner.js'
import { PROJECT_FILE } from '../projects/project-files.js'

/** Microsoft's newer platform takes other options for each framework, and ignores those of VSTest. */
const NEW_PLATFORM =
  /<TestingPlatformDotnetTestSupport>\s*true|"Microsoft\.Testing\.Platform"|Sdk="MSTest\.Sdk|Include="TUnit"/i

export const runner: Runner = ({ files, paths, hintsOf }) => {
  const projects = paths.filter((path) => PROJECT_FILE.test(path) && files.has(path))
  const projectIn = memoised(
    (folder) => projects.filter((path) => parentOf(path) === folder).sort((a, b) => a.length - b.length)[0],
  )
  /** The folders and files outside its own that a project compiles. */
  const sharedBy = memoised((project) =>
    (files.text(project)?.match(/(?<=<Compile Include=")[^"*]+/g) ?? []).map((written) =>
      resolveFrom(parentOf(project), written),
    ),
  )
  return (test) => {
    const project =
      upwardFrom(parentOf(test)).map(projectIn).find(Boolean) ??
      projects.find((each) => sharedBy(each).some((place) => holds(place, test)))
    if (project === undefined) return undefined
    const textOf = (name: string): string =>
      files.text(resolveFrom(nearestWith(files, project, [name]) ?? ROOT, name)) ?? ''
    const settings = [files.text(project), textOf('global.json'), textOf('Directory.Build.props')].join('\n')
    const option = settings.includes('"Microsoft.Testing.Platform"') ? '--project ' : ''
    const all: CommandsFor = (_, args) => [
      [`dotnet test ${option}${shellQuote(asOperand(project))}`, ...args].join(' '),
    ]
    const launch = { key: project, runner: 'dotnet', folder: ROOT, all }
    if (NEW_PLATFORM.test(settings)) return { ...launch, select: all, isOpaque: true }
    const select: CommandsFor = (tests, args) => {
      const classes = tests.flatMap((each) => hintsOf(each).declares).filter((name) => !name.endsWith('()'))
      const filter = [...new Set(classes)].map((name) => `FullyQualifiedName~${name}`).join('|')
      return all(tests, filter === '' ? args : ['--filter', shellQuote(filter), ...args])
    }
    return { ...launch, select }
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher
