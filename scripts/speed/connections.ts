import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { CLI, ENVIRONMENT } from './timing.js'

/** In megabytes. `live` is what a full collection leaves of the heap and the buffers. */
export interface Memory {
  live: number
  resident: number
}

export interface Connection {
  /** The text of the answer. Rejects if it is an error. */
  ask(task: string): Promise<string>
  memory(): Promise<Memory>
  close(): Promise<unknown>
}

/** Buffers are freed a little after the collection that finds them dead, hence the wait. */
const REPORT_MEMORY = `data:text/javascript,process.on("SIGUSR2",()=>{gc();setTimeout(()=>{gc();console.error(JSON.stringify(process.memoryUsage()))},200)})`
const START = ['--expose-gc', '--import', REPORT_MEMORY, CLI]

export async function openMcp(cwd: string): Promise<Connection> {
  const client = new Client({ name: 'speed', version: '1' })
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...START, 'mcp'],
    cwd,
    env: ENVIRONMENT,
    stderr: 'pipe',
  })
  await client.connect(transport)
  await client.listTools()
  return {
    async ask(task) {
      const { content, isError } = await client.callTool({ name: 'context_pack', arguments: { task } })
      const text = JSON.stringify(content)
      if (isError) throw new Error(text)
      return text
    },
    memory: () => memoryOf(transport.pid!, transport.stderr as Readable),
    close: () => client.close(),
  }
}

export async function openHttp(cwd: string): Promise<Connection> {
  const child = spawn(process.execPath, [...START, 'serve', '--port', '0', '--json'], { cwd, env: ENVIRONMENT })
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string]
  const { url } = (JSON.parse(line) as { data: { url: string } }).data
  return {
    async ask(keywords) {
      const response = await fetch(`${url}/api/v1/code-graph/context-pack`, {
        method: 'POST',
        body: JSON.stringify({ keywords }),
      })
      const text = await response.text()
      if (!response.ok) throw new Error(text)
      return text
    },
    memory: () => memoryOf(child.pid!, child.stderr),
    close: () => (child.kill(), once(child, 'exit')),
  }
}

/** The least of a few readings: one may still count the buffers of the last call. */
async function memoryOf(pid: number, errors: Readable): Promise<Memory> {
  const readings = [await readingOf(pid, errors), await readingOf(pid, errors), await readingOf(pid, errors)]
  return readings.reduce((least, reading) => (reading.live < least.live ? reading : least))
}

async function readingOf(pid: number, errors: Readable): Promise<Memory> {
  process.kill(pid, 'SIGUSR2')
  const [report] = (await once(errors, 'data')) as [Buffer]
  const { heapUsed, external, rss } = JSON.parse(report.toString()) as NodeJS.MemoryUsage
  return { live: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 }
}
