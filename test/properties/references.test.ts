import fc from 'fast-check'
import { expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { runs } from './arbitraries.js'

/** For each language: a file that defines `ping`, and the path and text of one that calls it on its last line. */
const LANGUAGES = [
  [
    { 'a.ts': 'export function ping() {}\n' },
    'b.ts',
    "import { ping } from './a'\nclass B<T> extends C { m({ x }: T, ...y) { return `${x}` } }\nconst z = { k: (a) => new B(a)?.m }\n",
    'ping()',
  ],
  [
    { 'a.py': 'def ping(): ...\n' },
    'b.py',
    'from a import ping\n@d(k=1)\nclass B(C[T]):\n    def m(self, x: "T", *y):\n        with x as (p, q): return [i for i in y]\n',
    'ping()',
  ],
  [
    { 'a.go': 'package p\n\nfunc ping() int\n' },
    'b.go',
    'package p\ntype B[T any] struct{ *C; m map[K]T }\nfunc (b *B[T]) m(x ...int) { for k, v := range b.m { switch y := v.(type) { case C: } } }\n',
    'var _ = ping()',
  ],
  [
    { 'A.java': 'class A { static int ping() {} }\n' },
    'B.java',
    'import a.*;\nclass B<T> extends C { B() { super(x -> new D<>() {}); } void m(T... y) { for (var z : y) f((int) z[0]); } }\n',
    'class Z { int z = A.ping(); }',
  ],
  [
    { 'src/lib.rs': 'pub fn ping() {}\n' },
    'src/b.rs',
    '#[derive(A)]\nstruct B<T>(T);\nimpl<T: C> D for B<T> { fn m(&self) { match f!(x) { E::F(y, ..) => |z| z?, _ => S { y } }; } }\n',
    'fn z() { crate::ping() }',
  ],
]

test.each(LANGUAGES)('a call is never dropped from a file that is half edited: %j', async (files, path, text, call) => {
  const project = repository(files)
  const cut = fc.record({
    at: fc.nat(text.length),
    length: fc.nat(12),
    put: fc.constantFrom('', '(', ')', '{', '}', '.', ',', '<', '=', ':'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(cut, { minLength: 1, maxLength: 3 }), async (cuts) => {
      const [first, ...rest] = text.split('\n')
      // Without its quotes, what is cut cannot turn the call into a string.
      const body = cuts.reduce(
        (left, { at, length, put }) => left.slice(0, at) + put + left.slice(at + length),
        rest.join('\n').replace(/[`"]/g, ''),
      )
      const lines = [first, ...body.split('\n'), call]
      project.write({ [path]: `${lines.join('\n')}\n` })
      expect((await project.refs('ping')).data.references).toContainEqual(
        expect.objectContaining({ path, line: lines.length }),
      )
    }),
    runs(25),
  )
})
