import { expect } from 'vitest'
import { selected } from './change.js'

/** Records a project's tests, and gives the receipt's data. */
export async function record(project, ...args) {
  const { data, error } = await project.cliReceipt(['test', 'record', ...args])
  expect(error).toBeUndefined()
  return data
}

export function edit(project, path, from, to) {
  expect(project.text(path)).toContain(from)
  return project.write({ [path]: project.text(path).replace(from, to) })
}

/** The receipt for one edit, which is then undone. */
export async function whileEdited(project, path, from, to, options) {
  const before = project.text(path)
  const receipt = await edit(project, path, from, to).tests(options)
  project.write({ [path]: before })
  return receipt
}

/** The selected tests by the letter that each has for a name, as `abc`. */
export function lettersOf(receipt) {
  return selected(receipt)
    .map((path) => /(?:^|[/_])([a-z])[._]/.exec(path)[1])
    .sort()
    .join('')
}

export async function lettersFor(...edited) {
  return lettersOf(await whileEdited(...edited))
}
