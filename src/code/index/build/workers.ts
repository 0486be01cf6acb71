import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { FORMAT } from '../../../repo/cache/checksum.js'
import { packageFile } from '../../../util/package-files.js'
import type { Job } from './share.js'

export interface WorkerInput {
  job: Job
  root: string
  format: string
}

export interface Workers {
  /** The segments of the workers that finished. A worker that fails gives none. */
  segments: Promise<Buffer[]>
  stop: () => void
}

/** Each holds a vocabulary and a heap of its own. */
const MOST_WORKERS = 3

/** In a build's first seconds, V8's compiler and git keep a second core busy. A worker gains from it only with this many files. */
const FILES_FOR_THE_LAST_CORE = 15_000

/** Starts a worker for every `filesEach` files of the job, as far as there are spare cores. */
export function startWorkers(job: Job, root: string, filesEach: number): Workers {
  const spareCores = availableParallelism() - (job.files.length < FILES_FOR_THE_LAST_CORE ? 2 : 1)
  const count = Math.min(Math.floor(job.files.length / filesEach), spareCores, MOST_WORKERS)
  const workers = Array.from({ length: count }).flatMap(() => start({ job, root, format: FORMAT }) ?? [])
  return {
    segments: Promise.all(workers.map(segmentsOf)).then((lists) => lists.flat()),
    stop: () => {
      for (const worker of workers) void worker.terminate()
    },
  }
}

/** Undefined where threads are forbidden, or where our code was bundled into another program. */
function start(workerData: WorkerInput): Worker | undefined {
  try {
    return new Worker(packageFile('dist/index-worker.cjs'), { workerData, execArgv: [] })
  } catch {
    return undefined
  }
}

function segmentsOf(worker: Worker): Promise<Buffer[]> {
  return new Promise((resolve) => {
    worker.on('message', (segments: Uint8Array[]) => {
      resolve(segments.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length)))
    })
    // The calling thread indexes what is missing, and meets the cause there if it lasts.
    worker.on('error', () => undefined)
    worker.on('exit', () => {
      resolve([])
    })
  })
}
