/** A function's name without what the engine and the compilers add to it: `get size`, `Cart.total`, `_load2`. */
export function placeNamed(name: string): string {
  return `()${/[^ .]*$/.exec(name.slice(-200))![0].replace(/^[#_]+|[$\d]{1,4}$/g, '')}`
}
