import { distrustOf, grantTrust, revokeTrust } from '../../knowledge/outside/trust.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Outcome } from '../../receipt/receipt.js'
import { shellQuote } from '../../receipt/shell.js'
import { maskText } from '../../repo/never-shown/mask.js'
import type { Call, Viewing } from '../command.js'
import { oneLine, section, type Style } from '../style.js'
import type { TrustData, TrustInput } from './command.js'

type Result = Outcome<TrustData>

export function run({ repository }: Call<Result>, { show, revoke }: TrustInput): Result {
  if (show && revoke)
    throw new RepoContextError('usage', '--show and --revoke cannot be used together.', 'Pass one of them.')
  if (revoke) {
    revokeTrust(repository)
    return { status: 'ok', data: { trusted: false, adapters: [] } }
  }
  const { adapters = [], knowledge } = repository.config
  const endpoint = knowledge?.embeddings
  if (adapters.length === 0 && !endpoint) return { status: 'empty', data: { trusted: false, adapters: [] } }
  if (!show) grantTrust(repository)
  const shown = (text: string): string => maskText(text).toWellFormed()
  return {
    status: 'ok',
    data: {
      trusted: distrustOf(repository) === undefined,
      adapters: adapters.map(({ name, command, ops }) => ({ name: shown(name), command: command.map(shown), ops })),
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
  const programs = adapters.map(({ name, command, ops }) =>
    oneLine(`${name} (${ops.join(', ')}): ${command.map(shellQuote).join(' ')}`),
  )
  return [
    ...section('programs that run with your rights, as their files are on the day', programs, style),
    ...section(
      'the server that is sent your notes and tasks',
      embeddings ? [oneLine(`${embeddings.url} (${embeddings.model})`)] : [],
      style,
    ),
    trusted
      ? 'Trusted at this root, until repo-context.json changes or you run `trust --revoke`.'
      : 'Not trusted. To allow this, run `trust`.',
  ].join('\n')
}
