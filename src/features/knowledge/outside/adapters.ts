import * as z from 'zod/mini'
import { RepoContextError } from '../../../output/errors.js'
import { describeIssue } from '../../../repo/config/schema-issues.js'
import type { Config } from '../../../repo/config/schema.js'
import { nameOf } from '../../../repo/config/validate.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import { runProgram } from '../../../util/process/programs.js'
import { shortened } from '../../../util/text.js'
import { schemesOf } from '../../read/ref.js'
import { changedSinceTrust, distrustOf, filesOfAdapters, HOW_TO_TRUST } from './trust.js'

type Adapter = NonNullable<Config['adapters']>[number]

interface Requests {
  brief: { focus: string[]; budget: number }
  search: { query: string; limit: number }
  read: { ref: string; level: number }
}

const textReply = z.object({ text: z.string() })

const REPLIES = {
  brief: textReply,
  search: z.object({ hits: z.array(z.object({ ref: z.string(), title: z.string(), summary: z.nullish(z.string()) })) }),
  read: textReply,
}

type Op = keyof Requests
type Reply<Name extends Op> = z.infer<(typeof REPLIES)[Name]>

const PROTOCOL_VERSION = 1
const USUAL_TIMEOUT_MS = 5000
const MOST_BYTES = 1024 * 1024
const KEPT_ERROR_CHARACTERS = 2000
const LONGEST_REASON = 160

/** The replies of all adapters that offer the op. They run side by side, and one that fails costs only a warning. */
export async function askAdapters<Name extends Op>(
  repository: Repository,
  op: Name,
  request: Requests[Name],
): Promise<{ replies: { name: string; reply: Reply<Name> }[]; warnings: string[] }> {
  const offering = repository.config.adapters?.filter(({ ops }) => ops.includes(op)) ?? []
  if (offering.length === 0) return { replies: [], warnings: [] }
  const distrust = distrustOf(repository)
  if (distrust) return { replies: [], warnings: [`Adapters are off: ${distrust}. ${HOW_TO_TRUST}`] }
  const changes = await changesOf(repository)
  const answers = await Promise.all(
    offering.map(async (adapter) => {
      const change = changes.get(adapter)
      if (change) return { failure: `The adapter ${shownNameOf(adapter)} is off: ${change}. ${HOW_TO_TRUST}` }
      return ask(repository, adapter, op, request)
    }),
  )
  return {
    replies: answers.flatMap((answer, at) =>
      'reply' in answer ? [{ name: shownNameOf(offering[at]!), ...answer }] : [],
    ),
    warnings: answers.flatMap((answer) => ('failure' in answer ? [answer.failure] : [])),
  }
}

/** For each adapter whose files are not what the user trusted, the end of a sentence that says so. */
async function changesOf(repository: Repository): Promise<Map<Adapter, string>> {
  const changed = changedSinceTrust(repository, await filesOfAdapters(repository))
  return new Map(
    repository.config.adapters!.flatMap((adapter, at) => {
      const [first, ...rest] = changed[at]!
      const files = rest.length > 0 ? `${first!} and ${rest.length} more have` : `${first!} has`
      return first === undefined ? [] : [[adapter, `${files} changed since it was trusted`]]
    }),
  )
}

/** The text at a ref, from the adapter that owns its scheme. */
export async function readThroughAdapter(
  repository: Repository,
  scheme: string,
  request: Requests['read'],
): Promise<string> {
  const adapter = repository.config.adapters!.find((known) => schemesOf(known).includes(scheme))!
  const distrust = distrustOf(repository) ?? (await changesOf(repository)).get(adapter)
  if (distrust)
    throw new RepoContextError(
      'untrusted',
      `${scheme}: refs are read by the adapter ${shownNameOf(adapter)}, and ${distrust}.`,
      HOW_TO_TRUST,
    )
  const answer = await ask(repository, adapter, 'read', request)
  if ('reply' in answer) return answer.reply.text
  throw new RepoContextError(
    'adapter_failed',
    answer.failure,
    'Check the ref, and the adapter under `adapters` in the config.',
  )
}

async function ask<Name extends Op>(
  { root }: Repository,
  adapter: Adapter,
  op: Name,
  request: Requests[Name],
): Promise<{ reply: Reply<Name> } | { failure: string }> {
  const failed = (reason: string): { failure: string } => ({
    failure: `The adapter ${shownNameOf(adapter)} ${shortened(maskText(reason), LONGEST_REASON).toWellFormed()}`,
  })
  if (adapter.command.some((word) => word.includes('\0'))) return failed('has a NUL character in its command.')
  const input = `${JSON.stringify({ version: PROTOCOL_VERSION, op, root, ...request }, masking)}\n`
  const ran = await runAdapter(adapter, root, input)
  if ('failure' in ran) {
    const lines = ran.stderr.split('\n').filter((line) => line.trim() !== '')
    const cause = lines.findLast((line) => /^\S*(?:error|exception)\b/i.test(line)) ?? lines.at(-1)
    return failed(cause ? `${ran.failure}: ${cause.trim()}` : `${ran.failure}.`)
  }
  let value: unknown
  try {
    value = JSON.parse(ran.output.trim(), masking)
  } catch {
    return failed('did not print one JSON object.')
  }
  const refusal = z.object({ error: z.string() }).safeParse(value)
  if (refusal.success) return failed(`says: ${refusal.data.error}`)
  const parsed = REPLIES[op].safeParse(value, { reportInput: true })
  if (parsed.success) return { reply: parsed.data as Reply<Name> }
  const [issue] = parsed.error.issues
  return failed(`gave a wrong reply: ${issue!.path.length > 0 ? nameOf(issue!.path) : 'it'} ${describeIssue(issue!)}.`)
}

/** It may hang, crash or flood. `failure` continues a sentence that starts with its name. */
async function runAdapter(
  { command, timeoutMs: timeout = USUAL_TIMEOUT_MS }: Adapter,
  cwd: string,
  input: string,
): Promise<{ output: string } | { failure: string; stderr: string }> {
  let [bytes, stderr] = [0, '']
  const options = {
    cwd,
    input,
    timeout,
    killSignal: 'SIGKILL',
    encoding: 'buffer',
    maxBuffer: MOST_BYTES,
    buffer: { stderr: false },
  } as const
  const ran = await runProgram(command, options, (child) => {
    child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_ERROR_CHARACTERS)))
    // Past `maxBuffer`, execa closes the pipe. An adapter that died of that would leave its own children running.
    child.stdout!.on('data', (chunk: Buffer) => (bytes += chunk.length) > MOST_BYTES && child.kill())
  })
  const failed = (failure: string): { failure: string; stderr: string } => ({ failure, stderr })
  if (bytes > MOST_BYTES) return failed(`printed more than ${MOST_BYTES} bytes`)
  if (ran.exitCode === 0) return { output: Buffer.from(ran.stdout).toString() }
  if (ran.timedOut) return failed(`gave no answer within ${timeout} ms`)
  if (ran.signal) return failed(`was ended by ${ran.signal}`)
  return failed(
    ran.exitCode === undefined
      ? `could not be started (${ran.code ?? ran.shortMessage!})`
      : `exited with code ${ran.exitCode}`,
  )
}

/** No credential goes to an adapter, and none comes back. */
function masking(_: string, value: unknown): unknown {
  return typeof value === 'string' ? maskText(value).replaceAll('\r\n', '\n').toWellFormed() : value
}

function shownNameOf({ name }: Adapter): string {
  return shortened(maskText(name).replace(/\s+/g, ' '), 60).toWellFormed()
}
