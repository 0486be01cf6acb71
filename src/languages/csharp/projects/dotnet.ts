import { shellQuote } from '../../../util/shell.js'
import type { Ecosystem, LinkedPackage } from '../../shared/ecosystem.js'

const TEST_FRAMEWORKS = ['xunit', 'xunit.v3', 'nunit', 'mstest', 'mstest.testframework', 'tunit']

export const dotnet: Ecosystem = {
  id: 'dotnet',
  rank: 8,
  manifests: ['*.csproj', '*.fsproj', '*.vbproj'],
  memberLists: ['*.sln', '*.slnx'],
  loadReader: async () => (await import('./manifest.js')).readProjects,
  // Tests are a project of their own, wherever they lie.
  isAnywhere: (folder) =>
    !/(?:^|\/)(?:fixtures?|test-?(?:data|assets)|[\w.-]*templates?|\.[^/]+)(?:\/|$)/i.test(folder),
  isTransitive: true,
  frameworks: ['microsoft.net.sdk.web', 'microsoft.entityframeworkcore', 'avalonia'],
  developmentTools: TEST_FRAMEWORKS,
  runnerIn: () => 'dotnet',
  toolNameIn: () => 'dotnet',
  testCommand: (_, known) => (isTestProject(known) ? `dotnet test ${shellQuote(known.file)}` : undefined),
  // A folder may have several solutions and projects, and then `dotnet` has to be told which.
  rootCommands: (_, { file }) => ['test', 'build'].map((task) => `dotnet ${task} ${shellQuote(file)}`),
}

function isTestProject({ tools, name = '' }: LinkedPackage): boolean {
  return tools.some((tool) => TEST_FRAMEWORKS.includes(tool)) || /(?:Tests?|Specs)$/.test(name)
}
