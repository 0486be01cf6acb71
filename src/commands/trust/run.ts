import {
  changedSinceTrust,
  distrustOf,
  filesOfAdapters,
  grantTrust,
  revokeTrust,
} from '../../features/knowledge/outside/trust.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { maskText, maskWords } from '../../repo/redaction/mask.js'
import { shellQuote } from '../../util/shell.js'
import type { Call, Viewing } from '../shared/command.js'
import { listLine, oneLine, section, type Style } from '../shared/style.js'
import type { TrustData, TrustInput } from './command.js'

type Result = Outcome<TrustData>

const MOST_LISTED = 10

export async function run({ repository }: Call<Result>, { show, revoke }: TrustInput): Promise<Result> {
  if (show && revoke)
    throw new RepoContextError('usage', '--show and --revoke cannot be used together.', 'Pass one of them.')
  if (revoke) {
    revokeTrust(repository)
    return { status: 'ok', data: { trusted: false, adapters: [] } }
  }
  const { adapters = [], knowledge } = repository.config
  const endpoint = knowledge?.embeddings
  if (adapters.length === 0 && !endpoint) return { status: 'empty', data: { trusted: false, adapters: [] } }
  const files = await filesOfAdapters(repository)
  if (!show) grantTrust(repository, files)
  const isTrusted = distrustOf(repository) === undefined
  const changed = isTrusted ? changedSinceTrust(repository, files) : []
  const shown = (text: string): string => maskText(text).toWellFormed()
  return {
    status: 'ok',
    data: {
      trusted: isTrusted && changed.every(({ length }) => length === 0),
      adapters: adapters.map(({ name, command, ops }, at) => ({
        name: shown(name),
        command: maskWords(command).map((word) => word.toWellFormed()),
        ops,
        files: files[at]!,
        ...(changed[at]?.length && { changed: changed[at] }),
      })),
      ...(endpoint && { embeddings: { url: shown(endpoint.url), model: shown(endpoint.model) } }),
    },
  }
}

export function view(
  { status, data: { trusted, adapters, embeddings } }: Result,
  style: Style,
  { input }: Viewing<TrustInput>,
): string {
  if (input.revoke) return 'No config is trusted at this root now.'
  if (status === 'empty') return 'Nothing needs trust: the config has no adapter and no embeddings server.'
  const listed = (paths: readonly string[]): string[] => [
    ...paths.slice(0, MOST_LISTED),
    ...(paths.length > MOST_LISTED ? [`and ${paths.length - MOST_LISTED} more`] : []),
  ]
  const programs = adapters.flatMap(({ name, command, ops, files, changed = [] }) => [
    oneLine(`${name} (${ops.join(', ')}): ${command.map(shellQuote).join(' ')}`),
    ...[...listLine('runs', listed(files), style), ...listLine('changed', listed(changed), style)].map(
      (line) => `  ${line}`,
    ),
  ])
  return [
    ...section('programs that run with your rights', programs, style),
    ...section(
      'the server that is sent your notes and tasks',
      embeddings ? [oneLine(`${embeddings.url} (${embeddings.model})`)] : [],
      style,
    ),
    trusted
      ? 'Trusted at this root, until repo-context.json or a file that is run changes, or you run `trust --revoke`.'
      : 'Not trusted. To allow this, run `trust`.',
  ].join('\n')
}
