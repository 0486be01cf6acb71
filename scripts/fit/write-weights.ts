import { writeFileSync } from 'node:fs'
import { format, resolveConfig } from 'prettier'

export async function writeWeights(filepath: string, name: string, weights: object, script = 'fit'): Promise<void> {
  const source = `// Written by \`npm run ${script}\`.\nexport const ${name} = ${JSON.stringify(weights, null, 2)}`
  writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }))
}
