import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { PACKAGE } from './cli.js'

/** The files of a project in `fixtures/`, by path. JSON is parsed, so that a test can change a field. */
export function fixture(name) {
  const root = join(PACKAGE, 'fixtures', name)
  const paths = readdirSync(root, { recursive: true }).filter((path) => statSync(join(root, path)).isFile())
  return Object.fromEntries(
    paths.sort().map((path) => {
      const text = readFileSync(join(root, path), 'utf8')
      return [path.replaceAll(sep, '/'), path.endsWith('.json') ? JSON.parse(text) : text]
    }),
  )
}
