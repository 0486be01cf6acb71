import { spawn } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { shellQuote } from '../../src/util/shell.js'

export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url))
export const BIN = fileURLToPath(new URL('../../bin/repo-context.js', import.meta.url))
export const INVOCATION = [process.execPath, BIN].map(shellQuote).join(' ')

/** Runs a program to its end. Output that is not valid UTF-8 fails the test. */
export async function run(program, args, { cwd, env, input = '' }) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } })
  child.stdin.on('error', () => undefined).end(input)
  const ended = new Promise((resolve, reject) => child.on('close', resolve).on('error', reject))
  const [stdout, stderr, code] = await Promise.all([textOf(child.stdout), textOf(child.stderr), ended])
  return { stdout, stderr, code }
}

async function textOf(stream) {
  return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(await stream.toArray()))
}
