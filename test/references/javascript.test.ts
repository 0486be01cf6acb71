import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('methods of one name', () => {
  testMarks(
    {
      'package.json': { name: 'shop', dependencies: { orm: '1' } },
      'src/store.ts': `export interface Store { save(id: string): void }
export class Sql implements Store { // [type extends]
  constructor(readonly url = '') {}
  save(id: string) {} // [store overrides]
  twice() { this.save('a') } // [sql call] [store ?call] [cached call]
}
export class Cached extends Sql {
  constructor() { super('x') } // [made call]
  save(id: string) { // [store overrides] [sql overrides]
    super.save(id) // [sql call] [store ?call]
  }
}
export class Plain extends Sql {}
export class Draft { save() {} title = '' }
export const memory: Store = { // [type use]
  save() {}, // [store overrides]
}
export function open(): Promise<Sql> { return null! }
export const drafts = () => [new Draft()]
`,
      'src/index.ts': `export * from './store.js'\nexport { Draft as Note } from './store.js'\n`,
      'src/use.ts': `import { Model } from 'orm'
import { type Store, Sql, Plain, Note, open, drafts } from './index.js' // [type import]
// store.save() in a comment, and 'save' in a string
export async function run(store: Store, model: Model, byId: Map<string, Note>, thing) { // [type use]
  store.save('save') // [store call] [sql call] [cached call]
  model.save()
  new Sql().save('a') // [sql call] [store ?call] [made call]
  new Plain().save('a') // [sql call] [store ?call] [made call]
  byId.get('a')?.save() // [draft call]
  drafts().forEach((draft) => draft.save()) // [draft call]
  for (const [, note] of byId) note.save() // [draft call]
  ;(await open()).save('a') // [sql call] [store ?call] [cached call]
  thing.save() // [store ?call] [sql ?call] [cached ?call] [draft ?call]
  if (thing && thing instanceof Note) thing.save() // [draft call]
  ;(thing as Record<string, Note>).first.save() // [draft call]
  const save = () => 1
  return save()
}
`,
    },
    {
      store: 'Store.save',
      sql: 'Sql.save',
      cached: 'src/store.ts#Cached.save',
      draft: 'Draft.save',
      type: 'Store',
      made: 'Sql.constructor',
    },
  )
})

describe('a function under other names', () => {
  testMarks(
    {
      'tsconfig.json': { compilerOptions: { paths: { '~/*': ['./src/*'] } } },
      'src/price.ts': `export default function price() {}\nexport function tax() {}\nexport function View() { return null }\n`,
      'src/all.ts': `export { default as cost, tax as levy } from './price' // [price import] [tax import]\n`,
      'src/a.tsx': `import amount, { View } from '~/price' // [price import] [view import]
import * as all from './all'
import { levy } from './all' // [tax import]
import { tax as duty } from '@bundler/alias' // [tax ?import]
amount() // [price call]
all.cost() // [price call]
;[1].map(levy) // [tax use]
duty() // [tax ?call]
export const page = <View /> // [view call]
export async function later() {
  const { tax: rate } = await import('./price') // [tax import]
  return \`tax \${rate()}\` // [tax call]
}
`,
      'src/Page.vue': `<script setup>
import { tax } from './price' // [tax import]
</script>
<template>{{ tax() }} <!-- [tax ?call] --></template>
`,
      'lib/sum.js': `function sum() {}\nmodule.exports = sum // [sum use]\n`,
      'lib/math.js': `function half() {}\nexports.twice = function () {}\nmodule.exports.halve = half // [half use]\n`,
      'lib/old.js': `function Old() { this.start() } // [start call]\nOld.prototype.start = function () {}\nnew Old().start() // [start call]\n`,
      'lib/main.js': `const add = require('./sum') // [sum import]
const { twice } = require('./math') // [twice import]
const math = require('./math')
add() // [sum call]
twice() // [twice call]
math.halve() // [half call]
`,
    },
    {
      price: 'price',
      tax: 'src/price.ts#tax',
      view: 'View',
      sum: 'sum',
      twice: 'twice',
      half: 'half',
      start: 'Old.start',
    },
  )
})

describe('objects that functions return, generics, and syntax that the grammar lacks', () => {
  testMarks(
    {
      'cart.ts': `export type * from './types'
export interface Box<in out T> {
  <U>(value: U): Box<U>
  <U>(value: U, more: U): Box<U>
  get(): T
}
export function createCart() {
  function clear() {}
  return { clear, add() {} } // [clear use]
}
export class Item { weigh() {} }
export const first = <T>(items: T[]): T => items[0]
`,
      'use.ts': `import { createCart, first, Item, type Box } from './cart'
const { clear } = createCart() // [clear use]
clear() // [clear call]
createCart().add() // [add call]
new Set().add(1)
first([new Item()]).weigh() // [weigh call]
export const open = (box: Partial<Box<Item>>) => box.get().weigh() // [weigh call]
`,
    },
    { clear: 'createCart.clear', add: 'add', weigh: 'weigh' },
  )
})
