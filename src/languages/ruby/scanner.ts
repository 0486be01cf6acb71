import { Within, TOP_OR_MEMBER } from '../../syntax/scanner/grammar.js'
import { imports, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import {
  heredoc,
  lineComment,
  mirrorOf,
  quoted,
  regexLiteral,
  SHORT_REACH,
  type LiteralSpan,
} from '../../syntax/scanner/syntax.js'

const percentLiteral: LiteralSpan = {
  open: '%',
  pattern: /(?<![\w)\]])%(?:[qQwWiIrsx]([^\w\s])|([({[]))/y,
  close: (opener) => mirrorOf(opener[1] ?? opener[2]!),
  nests: (opener) => opener.at(-1)!,
  reach: Infinity,
}

const EXAMPLE_WORDS = [
  'describe',
  'context',
  'it',
  'specify',
  'test',
  'feature',
  'scenario',
  'shared_examples',
  'RSpec',
]

export const rubyScanner = createScanner({
  embeddedCode: /(#\{[^}]{0,500}\})/,
  spans: [
    lineComment('#'),
    { open: '=begin', pattern: /^=begin\b/y, close: '=end', role: 'comment', reach: Infinity, raw: true },
    heredoc(/<<(?:[~-]["'`]?|["']|(?=[A-Z]))(?<name>\w+)["'`]?/y),
    percentLiteral,
    regexLiteral,
    { open: '$', pattern: /\$["'`]/y },
    { open: '?', pattern: /(?<=[\s(])\?["'#([{](?=[\s),]|$)/y },
    quoted('"', { reach: SHORT_REACH, interpolation: '#{' }),
    quoted("'", { reach: SHORT_REACH }),
    quoted('`', { interpolation: '#{' }),
  ],
  prefix: /(?:private|protected|public|module_function|private_class_method)\s+(?=def\b|attr_)/y,
  continuers: /^(?:rescue|ensure|else|elsif|when)\b/,
  closer: /^end\b/,
  listedNames: (text, site) => (/\battr_|^_,/.test(text) ? namesAfterCommas(text, site) : []),
  listKeywords: ['attr_reader', 'attr_accessor'],
  rules: [
    imports(['require', 'require_relative'], /^\w+[\s(]/),
    {
      kind: 'function',
      keywords: ['def'],
      match: /^def\s+(?:(?:self|@\w+)\.|(?<owner>\w+)\.)?(?<name>[\w\x80-\uffff]+(?:[?!]|=(?=[\s(]))?|[^\s\w(;]+)/,
    },
    { kind: 'section', keywords: ['class'], match: /^class\s*<</ },
    { kind: 'type', keywords: ['class', 'module'], match: /^\w+\s+(?:::)?(?<owner>(?:\w+::)*)(?<name>[A-Z]\w*)/ },
    {
      kind: 'method',
      keywords: ['attr_reader', 'attr_accessor'],
      places: Within.member,
      match: /^\w+\s+:(?<name>\w+)/,
    },
    titledTest(EXAMPLE_WORDS, /^(?:RSpec\.)?\w+/),
    {
      kind: 'test',
      keywords: ['describe', 'RSpec'],
      match: /^(?:RSpec\.)?describe[\s(]+(?<name>[A-Z][\w:]*)/,
    },
    {
      kind: 'type',
      places: TOP_OR_MEMBER,
      match: /^(?<name>[A-Z]\w*) = (?:(?:Struct|Class|Module)\.new|Data\.define)\b/,
    },
    { kind: 'value', places: TOP_OR_MEMBER, match: /^(?<name>[A-Z]\w*)\s*=(?![=~>])/ },
  ],
})
