import { expect, test } from 'vitest'
import { mapped } from '../support/monorepo.js'
import { repository } from '../support/project.js'

const M = '@repo-context:role'

const COMMENTS = {
  'a.ts': `const a = 'x' // ${M} yes\n/**\n * ${M} yes.\n */\nconst b = '// ${M} no'\nconst c = \`\n// ${M} no\n\`\n// Write \`${M} no\` to mark a file.\n/*${M} yes*/`,
  'a.tsx': `const a = <p>{/* ${M} yes */}${M} no</p>`,
  'a.py': `"""\n# ${M} no\n"""\nx = "# ${M} no"  # ${M} yes`,
  'a.go': `package a\n\nvar s = \`\n// ${M} no\n\`\n// ${M} yes`,
  'a.rs': `//! ${M} yes\nconst S: &str = r#"\n// ${M} no\n"#;`,
  'a.rb': `=begin\n${M} yes\n=end\ntext = <<~END\n  # ${M} no\nEND`,
  'a.sh': `echo "# ${M} no" # ${M} yes`,
  'a.lua': `--[[\n${M} yes\n]]\n-- ${M} yes`,
  'a.hs': `{- ${M} yes -}`,
  'a.sql': `select '-- ${M} no'; -- ${M} yes`,
  'a.css': `a::after { content: "/* ${M} no */"; } /* ${M} yes */`,
  'a.html': `<p>${M} no</p><!--${M} yes-->`,
  'a.vue': `<!-- ${M} yes -->\n<script>\n// ${M} yes\nconst a = '// ${M} no'\n</script>`,
  'a.yaml': `a: "# ${M} no"\nb: |\n  # ${M} no\nurl: http://x/#${M} no\nc: it's here # ${M} yes`,
  'a.toml': `a = """\n# ${M} no\n"""\n# ${M} yes`,
  'a.json': `{ "a": "// ${M} no" } // ${M} yes`,
  'a.clj': `;; ${M} yes`,
  'a.erl': `% ${M} yes`,
  'a.ml': `(* ${M} yes *)`,
  'a.vb': `' ${M} yes`,
  'a.bat': `REM ${M} yes\necho ${M} no`,
  'a.rst': `.. ${M} yes\n\n::\n\n   # ${M} no`,
  Dockerfile: `# ${M} yes`,
  'a.md': `# ${M} no\n\n<!-- ${M} yes -->\n\n\`\`\`\`md\n\`\`\`\n<!-- ${M} no -->\n\`\`\`\`\n\n    <!-- ${M} no -->\n\nUse \`<!-- ${M} no -->\`.\n\n~~~ts\n// ${M} no\n~~~\n<!--\n${M} yes\n-->`,
  'crlf.ts': `// ${M} yes\r\n\r\n// ${M} yes\r\n`,
}

const project = repository(COMMENTS)

test.each(Object.entries(COMMENTS))('in %s a marker counts in a comment, and nowhere else', async (path, text) => {
  const expected = text
    .split('\n')
    .flatMap((line, row) => (line.includes(`${M} yes`) ? [{ kind: 'role', name: 'yes', line: row + 1 }] : []))

  expect((await project.inspect(path)).data.markers).toEqual(expected)
})

test('only the configured prefix counts, and a new one needs no new index', async () => {
  const shop = repository({ 'a.ts': '// @shop:domain @shop/ui @shop:flow sign-up\n// @repo-context:role other\n' })
  const names = async () => (await shop.inspect('a.ts')).data.markers.map(({ name }) => name)
  expect(await names()).toEqual(['other'])

  shop.configure({ markers: { prefix: 'shop' } })
  expect(await names()).toEqual(['@shop/ui', 'sign-up'])
})

test('markers follow edits, and outlast those of other files', async () => {
  const shop = mapped(undefined, { 'packages/billing/src/tax.ts': `// ${M} vat\n` })
  const names = async () => (await shop.domain('billing')).data.markers.map(({ name }) => name)
  expect(await names()).toEqual(['vat'])

  shop.write({ 'packages/billing/src/refund.ts': `// ${M} refunds\n` })
  expect(await names()).toEqual(['refunds', 'vat'])
  shop.remove('packages/billing/src/tax.ts')
  expect(await names()).toEqual(['refunds'])
})
