/** Keeps V8 from optimising the WebAssembly that runs from now on, and returns what undoes that. */
type Restraint = () => () => void

let restrain: Restraint | undefined

/** V8's flags belong to whoever owns the process: the command line may set them, the library may not. */
export function restrainOptimiserWith(restraint: Restraint): void {
  restrain = restraint
}

export function canRestrainOptimiser(): boolean {
  return restrain !== undefined
}

/** Functions are compiled when they are first called, so `work` must cover their use as well as their loading. */
export async function unoptimised<T>(work: () => Promise<T>): Promise<T> {
  const undo = restrain?.()
  try {
    return await work()
  } finally {
    undo?.()
  }
}
