export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>

/** Starts each piece of work once the one before it has ended, well or badly. */
export function turns(): InTurn {
  let latest: Promise<unknown> = Promise.resolve()
  return (work) => {
    const turn = latest.then(work)
    // Only that it ended is kept, and not what it gave.
    latest = turn.then(ignore, ignore)
    return turn
  }
}

function ignore(): undefined {
  return undefined
}
