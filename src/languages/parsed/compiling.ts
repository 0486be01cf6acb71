/** Prepares the process for compiling WebAssembly, and returns what undoes that. */
type Preparation = () => () => void

let prepare: Preparation | undefined

/** V8's flags belong to whoever owns the process: the command line may set them, the library may not. */
export function prepareCompilingWith(preparation: Preparation): void {
  prepare = preparation
}

export async function compiling<T>(compile: () => Promise<T>): Promise<T> {
  const undo = prepare?.()
  try {
    return await compile()
  } finally {
    undo?.()
  }
}
