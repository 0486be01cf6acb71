import { Within } from '../../syntax/scanner/grammar.js'
import { imports, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { lineComment, mirrorOf, quoted, SHORT_REACH } from '../../syntax/scanner/syntax.js'

const DEFINERS = ['def', 'defp', 'defmacro', 'defmacrop', 'defguard', 'defguardp', 'defdelegate', 'defn', 'defnp']

export const elixirScanner = createScanner({
  mergesClauses: true,
  embeddedCode: /(#\{[^}]{0,500}\})/,
  spans: [
    lineComment('#'),
    { open: '@', pattern: /@(?:module|type)?doc (?:~[sS])?"""/y, close: '"""', role: 'comment', reach: Infinity },
    {
      open: '~',
      pattern: /~(?:[a-z]|[A-Z]{1,16})("""|'''|[/|"'([{<])/y,
      close: (opener) => mirrorOf(opener[1]!),
      reach: Infinity,
    },
    { open: '?', pattern: /(?<!\w)\?\\?./y },
    quoted('"""', { reach: Infinity }),
    quoted("'''", { reach: Infinity }),
    quoted('"', { reach: SHORT_REACH, interpolation: '#{' }),
    quoted("'"),
  ],
  continuers: /^(?:rescue|catch|after|else|do)\b/,
  closer: /^end\b/,
  rules: [
    imports(['import', 'alias', 'require', 'use'], /^\w+\s+[A-Z_:]/),
    {
      kind: 'module',
      keywords: ['defmodule', 'defprotocol'],
      match: /^\w+\s+(?:__MODULE__\.)?(?<owner>(?:\w+\.)*)(?<name>\w+)/,
    },
    { kind: 'extension', keywords: ['defimpl'], match: /^defimpl\s.*?\bfor:\s*\[?(?:\w+\.)*(?<name>\w+)/ },
    {
      kind: 'function',
      keywords: DEFINERS,
      match: /^\w+[\s(]+(?!unquote\()(?<name>[A-Za-z_\x80-\uffff][\w\x80-\uffff]*[?!]?)/,
    },
    titledTest(['test', 'describe', 'property']),
    { kind: 'preamble', keywords: ['@'], match: /^@(?:doc|typedoc|spec|impl|deprecated|tag)\b/ },
    { kind: 'type', keywords: ['@'], match: /^@(?:typep?|opaque)\s+(?<name>\w+)/ },
    { kind: 'method', keywords: ['@'], match: /^@(?:macro)?callback\s+(?<name>\w+[?!]?)/ },
    {
      kind: 'value',
      keywords: ['@'],
      places: Within.top,
      match:
        /^@(?!(?:moduledoc|moduletag|describetag|behaviour|derive|compile|dialyzer|enforce_keys|optional_callbacks)\b)(?<name>\w+)\s+\S/,
    },
  ],
})
