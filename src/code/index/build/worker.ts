import { parentPort, workerData } from 'node:worker_threads'
import { FORMAT } from '../../../repo/cache/checksum.js'
import { Listing } from '../../../repo/files/listing.js'
import { Reader } from '../../../repo/files/reader.js'
import { indexShare } from './share.js'
import type { WorkerInput } from './workers.js'

async function work({ job, root, format }: WorkerInput): Promise<void> {
  // The package may have been replaced under a running server.
  if (format !== FORMAT) return
  const listing = new Listing(root, () => false)
  for (const [path, key] of job.files) listing.files.set(path, key)
  parentPort!.postMessage(await indexShare(job, new Reader(root, listing)))
}

void work(workerData as WorkerInput)
