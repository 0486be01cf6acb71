import { parentOf, ROOT } from '../../repo/folders.js'
import { nearestWith, type Runner } from './runner.js'

export const goRunner: Runner =
  ({ files }) =>
  (test) => ({
    folder: nearestWith(files, test, ['go.mod']) ?? ROOT,
    start: 'go test',
    select: (tests) => [[...new Set(tests.map(parentOf))].map((folder) => (folder === ROOT ? ROOT : `./${folder}`))],
    all: ['./...'],
  })
