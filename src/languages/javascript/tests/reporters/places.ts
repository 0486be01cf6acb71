/** A function's name without what the engine and the compilers add to it: `get size`, `Cart.total`, `_load2`. */
export function placeNamed(name: string): string {
  return `()${name
    .slice(-200)
    .split(/[ .]/)
    .at(-1)!
    .replace(/^[#_]+|[$\d]{1,4}$/g, '')}`
}
