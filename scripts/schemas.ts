import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { COMMANDS } from '../src/commands/all.js'
import { completionDefinition } from '../src/commands/completion/command.js'
import { serveDefinition } from '../src/commands/serve/command.js'
import { suiteSchema } from '../src/features/evaluation/suite/schema.js'
import { frontMatterSchema } from '../src/features/knowledge/notes/schema.js'
import { mapSchema } from '../src/features/map/format/schema.js'
import type { Outcome } from '../src/output/receipt.js'
import { failureReceiptSchema, receiptSchema } from '../src/output/schema.js'
import { configSchema } from '../src/repo/config/schema.js'
import { LANGUAGES_PAGE, languagesPage } from './languages.js'
import { REFERENCE, referencePage } from './reference.js'

const elsewhere = process.argv[2]
const folder = elsewhere ?? 'schema'

function publish(name: string, title: string, schema: z.ZodMiniType): void {
  // As input, objects stay open: a receipt may gain fields without a new version.
  const json = z.toJSONSchema(schema, { target: 'draft-7', io: 'input' })
  writeFileSync(join(folder, `${name}.json`), `${JSON.stringify({ title, ...json }, null, 2)}\n`)
}

mkdirSync(folder, { recursive: true })
publish('config', 'repo-context.json', configSchema)
publish('map', 'The map of repo-context', mapSchema)
publish('suite', 'A suite of cases for `bench suite` and `bench falsify`', suiteSchema)
publish('note', 'The front matter of a note', frontMatterSchema)
publish('receipt-failure', 'The receipt of any call that failed', failureReceiptSchema)
for (const { name } of [...COMMANDS, serveDefinition, completionDefinition]) {
  const slug = name.replaceAll(' ', '-')
  const { schema, dataOnFailure } = (await import(`../src/commands/${slug}/schema.js`)) as {
    schema: z.ZodMiniType<Outcome<unknown>>
    dataOnFailure?: z.ZodMiniObject
  }
  publish(`receipt-${slug}`, `The receipt of \`repo-context ${name}\``, receiptSchema(name, schema, dataOnFailure))
}
if (elsewhere === undefined) {
  writeFileSync(REFERENCE, await referencePage())
  writeFileSync(LANGUAGES_PAGE, await languagesPage())
}
