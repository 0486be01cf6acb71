import { isMarkup } from '../../code/files/roles.js'
import type { CodeIndex } from '../../code/index/code-index.js'
import type { Role } from '../../languages/shared/file-roles.js'

/** The kinds of file that a task can be about. They are coarser than roles, and go by what people call a change. */
export const KINDS = ['source', 'test', 'docs', 'changelog', 'ci', 'config', 'style', 'other'] as const

export type Kind = (typeof KINDS)[number]

/** A change is about the first of these that it touches: docs go along with tests, and all go along with source. */
export const PRECEDENCE: readonly Kind[] = ['source', 'style', 'test', 'ci', 'config', 'docs', 'other', 'changelog']

const CI =
  /^(?:\.github\/(?:workflows|actions)|\.circleci|\.buildkite|\.gitlab|\.?ci|\.azure[\w-]*)\/|^\.?(?:travis|appveyor|gitlab-ci|cirrus|drone|azure-pipelines[\w-]*|bitbucket-pipelines)\.ya?ml$|^Jenkinsfile/

export function kindOf(path: string, role: Role): Kind {
  switch (role) {
    case 'source':
    case 'test':
    case 'changelog':
      return role
    case 'declarations':
      return 'source'
    case 'markup':
      return 'style'
    case 'docs':
      return isMarkup(path) ? 'style' : 'docs'
    case 'config':
    case 'tooling':
      return CI.test(path) ? 'ci' : 'config'
    default:
      return 'other'
  }
}

/** By file number, the place of its kind in `KINDS`. */
export function kindsOfFiles({ paths, roles }: CodeIndex): Uint8Array {
  const kinds = new Uint8Array(paths.length)
  for (let file = 0; file < kinds.length; file++)
    if (roles[file] !== 'source') kinds[file] = KINDS.indexOf(kindOf(paths[file]!, roles[file]!))
  return kinds
}
