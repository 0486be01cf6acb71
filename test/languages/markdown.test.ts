import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('nests sections and skips front matter and code', () => {
  const source = `
    ---
    title: Guide
    # hidden
    ---
    # Guide #

    \`\`\`\`sh
    \`\`\`
    # hidden
    \`\`\`\`

    Install
    -------
    ### From source {#source}
    text

    ## Use
    - item
    ---
  `
  expect(definitionsOf('a.md', source)).toEqual([
    'heading Guide 5-19',
    '  heading Install 12-15',
    '    heading From source 14-15',
    '  heading Use 17-19',
  ])
})
