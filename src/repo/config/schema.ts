import * as z from 'zod/mini'

function about<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  const optional = z.optional(schema)
  z.globalRegistry.add(optional, { description })
  return optional
}

const text = z.string().check(z.minLength(1))
const texts = z.array(text)
const count = z.int().check(z.positive())
const share = z.number().check(z.minimum(0), z.maximum(1))
const commandsById = z.record(z.string(), texts)

const profile = z.strictObject({
  roots: about(texts, 'Folders or globs to search; everything when absent.'),
  ignoredPaths: about(texts, 'Paths or globs to leave out.'),
  limit: about(count, 'The default --limit of `search`.'),
})

const commands = z.strictObject({
  invocation: about(text, 'How this repository spells the tool, in every command that is printed.'),
  runner: about(text, 'Fills {runner}; detected from the lockfile when absent.'),
  mapInspect: about(text, 'The follow-up command that inspects a domain.'),
  mapCheck: about(text, 'The follow-up command that checks the map.'),
  fallbackSearchRoots: about(texts, 'Where `where` searches when the map has no answer.'),
  testsByWorkspace: about(commandsById, 'Test commands by workspace id.'),
  testsByDomain: about(commandsById, 'Test commands by domain id.'),
  fallbackTest: about(z.union([text, texts]), 'The test command when neither workspace nor domain has one.'),
  verificationRules: about(
    z.array(z.strictObject({ domains: texts, commands: texts })),
    'Commands that are added when one of the domains is affected.',
  ),
})

const timeoutMs = about(z.int().check(z.positive(), z.maximum(600_000)), 'The time limit of one call.')

const adapter = z.strictObject({
  name: text,
  command: texts.check(z.minLength(1)),
  ops: z.array(z.enum(['brief', 'search', 'read'])),
  owns: about(texts, 'The ref schemes that this adapter resolves.'),
  timeoutMs,
})

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  schemaVersion: z.literal(1),
  mapPath: about(text, 'The authored map.'),
  workspace: z.optional(
    z.strictObject({
      roots: about(texts, 'Folders that hold workspaces.'),
      localPackagePrefixes: about(texts, 'Package-name prefixes that mean "ours".'),
      nativeBoundaries: about(texts, 'Folders that are workspaces without a known manifest.'),
    }),
  ),
  markers: z.optional(z.strictObject({ prefix: about(text, 'Source comments read `@<prefix>:domain ID`.') })),
  source: z.optional(
    z.strictObject({ ignoredPaths: about(texts, 'Paths or globs that are not source: not searched, and no change.') }),
  ),
  search: z.optional(
    z.strictObject({ profiles: about(z.record(z.string(), profile), '`default` applies when none is named.') }),
  ),
  commands: z.optional(commands),
  tests: z.optional(
    z.strictObject({
      ignore: about(texts, 'Globs of tests that are never selected.'),
      always: about(texts, 'Globs of tests that are always selected.'),
      rules: about(
        z.array(z.strictObject({ paths: texts, tests: texts })),
        'A change to one of `paths` selects exactly `tests`, which may be empty. Both are globs.',
      ),
    }),
  ),
  benchmark: z.optional(
    z.strictObject({
      artifactDirectory: about(text, 'Where recorded evidence goes, and by default the baseline.'),
      baselinePath: about(text, 'The times that `bench` compares with.'),
      scenarios: about(
        z.array(z.strictObject({ id: text, args: z.array(z.string()) })),
        'What `bench` times: the arguments of commands that only read.',
      ),
    }),
  ),
  usage: z.optional(
    z.strictObject({
      artifactPath: about(text, 'The file that --record-usage appends to.'),
      baselineProfile: about(text, 'The search profile that both baselines cover.'),
    }),
  ),
  calibration: z.optional(
    z.strictObject({
      auto: about(z.boolean(), 'Lets `context` calibrate in steps while the result is stale.'),
      feedbackPath: about(z.nullable(text), 'Where feedback goes in place of the git dir.'),
      maximumAgeHours: about(z.number().check(z.nonnegative()), 'How long a result stays fresh.'),
      maximumCases: about(count, 'Most cases to calibrate on.'),
      minimumPositiveRecall: about(share, 'The path recall that a policy must reach.'),
      minimumNegativeAbstention: about(share, 'The abstention that a policy must reach.'),
    }),
  ),
  brief: z.optional(
    z.strictObject({
      budgetTokens: z.optional(count),
      maxDecisions: z.optional(z.int().check(z.nonnegative())),
      maxModules: z.optional(z.int().check(z.nonnegative())),
    }),
  ),
  knowledge: z.optional(
    z.strictObject({
      path: about(text, 'The folder of notes.'),
      embeddings: about(
        z.nullable(z.strictObject({ url: text, model: text, timeoutMs })),
        'An OpenAI-compatible endpoint.',
      ),
    }),
  ),
  adapters: z.optional(z.array(adapter)),
})

export type Config = z.infer<typeof configSchema>
