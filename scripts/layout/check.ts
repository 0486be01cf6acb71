import { readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { layoutProblems } from './rules.js'

const paths = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => /\.(?:ts|md)$/.test(path))
const problems = layoutProblems(
  new Map(paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join('src', path), 'utf8')])),
)
for (const problem of problems) console.error(problem)
console.log(`${paths.length} files, ${problems.length} departures from the layout`)
process.exitCode = Number(problems.length > 0)
