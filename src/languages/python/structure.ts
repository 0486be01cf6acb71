import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'
import { ALL_NAMES, type StatementRole } from '../../syntax/structure/model.js'
import type { StructureRules } from '../shared/structure.js'
import { hasSyntaxError } from './syntax-errors.js'

const DIRECTIVE = /^#!|coding[:=]|^# ?(?:cython|distutils|type):(?! ignore)|pragma:|^# \/\/\//
/** Decorators, bases and calls that register nothing, and call none of the project's code. */
const PLAIN_DECORATOR =
  /^@(?:(?:\w+\.)?(?:property|staticmethod|classmethod|cached_property|abstractmethod|overload|override|final|(?:async)?contextmanager|dataclass|cache|lru_cache|total_ordering)(?:\([\w=, ]*\))?|\w+\.(?:setter|deleter))\s*$/
const PLAIN_BASE =
  /^(?:\w+\.)?(?:object|dict|list|str|int|tuple|set|ABC|Generic|Protocol|NamedTuple|TypedDict|(?:Int|Str)?Enum|Exception|(?:Value|Type|Key|Runtime)Error)(?:\[|$)/
const BUILT_IN =
  /^(?:object|type|bool|int|float|str|bytes|list|dict|(?:frozen)?set|tuple|property|(?:static|class)method|Exception|__name__)$/
const PURE = /^(?:re\.compile|logging\.getLogger|object|frozenset|set|dict|(?:\w+\.)?TypeVar)$/

export const structureRules: StructureRules = {
  wasmOf: (path) => (/\.py$/i.test(path) ? 'python' : undefined),
  names: {
    come: 'by import',
    dynamic: ['globals', 'locals', 'vars', 'eval', 'exec', 'modules'],
    reflective: ['__dict__', '__all__'],
  },
  docReaders: ['__doc__', 'getdoc', 'doctest', 'pydoc'],
  isMalformed: hasSyntaxError,
  hasEqualQuotes: true,
  needsComma: /^(?:subscript|tuple_pattern)$/,
  qualifierField: 'object',
  commentsIn: () => (node) => {
    if (node.type === 'comment') return DIRECTIVE.test(node.text) ? 'code' : 'remark'
    if (node.type !== 'expression_statement' || node.children[0]!.type !== 'string' || node.children.length > 1)
      return undefined
    if (node.children[0]!.ofType('interpolation').length > 0) return undefined
    // A framework may read the docstring of what it is given: for help, for a schema, even for a grammar.
    const owner = node.parent!.parent
    return owner?.type.endsWith('_definition') && isHandedOver(owner) ? undefined : 'docs'
  },
  rolesOf(node) {
    if (/^import_(?:from_)?statement$/.test(node.type)) return importsIn(node)
    const definition = node.get('definition') ?? node
    const assignment = node.ofType('assignment')[0]
    const name = (assignment?.get('left') ?? definition.get('name'))?.text
    if (name === undefined || !/^\w+$/.test(name) || assignment?.get('right')?.type === 'assignment') return undefined
    // These answer for every name of their module, or are found by a framework.
    const isHook = /^(?:__getattr__|__dir__|__all__|__path__|pytest_?\w*|load_tests|setUpModule|tearDownModule)$/.test(
      name,
    )
    const parts = node.within(isDeferred)
    const isRead = ({ type, field, parent }: ConcreteNode): boolean =>
      type === 'identifier' &&
      !/^(?:name|attribute)$/.test(field ?? '') &&
      !/parameters?$|_pattern$|^assignment$/.test(field === 'value' || field === 'right' ? '' : parent!.type)
    const reads = parts.filter(isRead).flatMap(({ text }) => (BUILT_IN.test(text) ? [] : text))
    return [{ kind: isHook || parts.some(runs) ? 'effect' : 'declaration', names: [name], reads }]
  },
  functionAt(node) {
    const own = node.get('definition') ?? (node.field === 'definition' ? undefined : node)
    if (own?.type !== 'function_definition') return undefined
    const header = [...node.ofType('decorator'), own.get('parameters')!]
    return { name: own.get('name')!.text, outside: header.some((part) => part.within().some(runs)) ? header : [] }
  },
  ownerAt: (node) => (node.type === 'class_definition' ? node.get('name')!.text : undefined),
}

function isDeferred({ field, parent }: ConcreteNode): boolean {
  return (
    field === 'body' && parent!.type !== 'class_definition' && /^(?:function_definition|lambda)$/.test(parent!.type)
  )
}

function runs(node: ConcreteNode): boolean {
  if (node.type === 'decorator') return !PLAIN_DECORATOR.test(node.text)
  if (node.type === 'call') return !PURE.test(node.get('function')!.text) && node.parent!.type !== 'decorator'
  // A base may keep a list of the classes that inherit from it.
  return node.field === 'superclasses' && node.children.some(({ text }) => /^\w/.test(text) && !PLAIN_BASE.test(text))
}

function isHandedOver(definition: ConcreteNode): boolean {
  const decorators = definition.field === 'definition' ? definition.parent!.ofType('decorator') : []
  return [...decorators, ...definition.all('superclasses')].some(runs)
}

function importsIn(node: ConcreteNode): StatementRole[] {
  const from = node.get('module_name')?.text
  if (node.ofType('wildcard_import').length > 0)
    return [{ kind: 'import', names: [ALL_NAMES], specifier: from, taken: ALL_NAMES }]
  return node.all('name').map((each) => {
    const [written, alias] = [(each.get('name') ?? each).text, each.get('alias')?.text]
    return {
      kind: 'import',
      names: alias === undefined ? written.split('.') : [alias],
      specifier: from ?? written,
      taken: from === undefined ? ALL_NAMES : written,
    }
  })
}
