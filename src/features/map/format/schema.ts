import * as z from 'zod/mini'

const text = z.string().check(z.minLength(1))
const texts = z.array(text)

const landmark = z.strictObject({ path: text, role: z.optional(text), description: z.optional(z.string()) })

const domain = z.strictObject({
  id: text,
  description: z.string(),
  aliases: z.optional(texts),
  // One of the two is needed. That is checked apart, for a plainer message than a union gives.
  boundaries: z.optional(texts),
  boundary: z.optional(text),
  dependsOn: z.optional(texts),
  landmarks: z.array(z.union([text, landmark])),
})

export const mapSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.literal(1),
  domains: z.array(domain),
  workspaces: z.optional(z.array(z.strictObject({ id: text, path: text, domain: text, dependsOn: z.optional(texts) }))),
  acceptedCycles: z.optional(z.array(texts)),
  flows: z.optional(z.array(z.strictObject({ id: text, description: z.string(), steps: texts }))),
})
