import fc from 'fast-check'

const WORDS = ['order', 'cart', 'price', 'user', 'session', 'invoice', 'parse', 'send', 'größe', '注文']
const PATHS = [
  ...['src/order.ts', 'src/cart/price.ts', 'src/cart/index.ts', 'lib/user.py', 'lib/invoice.py', 'pkg/session.go'],
  ...['test/order.test.ts', 'tests/test_user.py', 'README.md', 'docs/send guide.md', 'package.json', 'données/é.txt'],
]

/** The seed is fixed so that a run can be repeated. `PROPERTY_SEED` and `PROPERTY_SCALE` explore further. */
export function runs(count) {
  return {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: count * Number(process.env.PROPERTY_SCALE ?? 1),
    endOnFailure: true,
  }
}

export const word = fc.constantFrom(...WORDS)
export const path = fc.constantFrom(...PATHS)

const name = fc.tuple(word, word).map(([first, second]) => first + second[0].toUpperCase() + second.slice(1))
const phrase = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '))

const statement = fc.oneof(
  fc.tuple(name, word).map(([called, argument]) => `  ${called}(${argument})`),
  phrase.map((text) => `  // ${text} "quoted" \\ \t😀`),
  fc.constantFrom('', '```', '\f', '  \u2028'),
)
const body = fc.array(statement, { maxLength: 45, size: 'medium' })

const block = fc.oneof(
  fc.tuple(name, body).map(([defined, lines]) => [`export function ${defined}() {`, ...lines, '}']),
  fc.tuple(name, body).map(([defined, lines]) => [`def ${defined}():`, ...lines, '  pass']),
  fc.tuple(phrase, body).map(([title, lines]) => [`## ${title}`, ...lines]),
  phrase.map((text) => [`${text} `.repeat(40)]),
)

export const content = fc
  .tuple(fc.array(block, { maxLength: 6 }), fc.constantFrom('\n', '\n', '\r\n'), fc.boolean())
  .map(([blocks, lineEnd, endsLine]) => blocks.flat().join(lineEnd) + (endsLine ? lineEnd : ''))

export const files = fc.dictionary(path, content, { minKeys: 4, maxKeys: 10, noNullPrototype: true })

export const task = fc.oneof(name, phrase)

export const contextInput = fc.record(
  {
    task,
    level: fc.constantFrom(0, 1, 1),
    limit: fc.integer({ min: 1, max: 30 }),
    symbolLimit: fc.integer({ min: 1, max: 20 }),
    focus: fc.constant('.'),
    stage: fc.constantFrom('implement', 'plan', 'review'),
    strategy: fc.constantFrom('exact', 'ranked', 'gated'),
  },
  { requiredKeys: ['task'], noNullPrototype: true },
)
