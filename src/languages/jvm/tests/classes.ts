import type { Files } from '../../../repo/files/cached.js'
import { baseNameOf } from '../../../util/paths.js'

export interface TopClass {
  /** With its package. */
  name: string
  simpleName: string
  isAbstract: boolean
  /** No declaration was found, so the name is the file's. */
  isGuessed?: true
  /** The simple names of what it extends and implements. */
  bases: string[]
  /** From its declaration to the next. */
  text: string
}

const DECLARATION =
  /^(?:@[\w.]+(?:\([^()\n]*\))? )*((?:[a-z-]+ ){0,5}?)(class|interface|object|trait|enum) `?([\w$]+)([^{]{0,600})/gm
export const TEST_CASES =
  /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property|RunWith|Suite)\b|\bvoid test\w*\(\s*\)|\bTest suite\(\)/

/** The classes at the top of a file. Only a public Java class has to be named after it, and none has to lie in its package's folder. */
export function classesOf(files: Files, path: string): TopClass[] {
  const text = (files.text(path) ?? '').replace(/\/\*[^]*?\*\/|"""[^]*?"""/g, '')
  const owner = /^[ \t]*package[ \t]+([\w.`\x80-\uffff]+)/m.exec(text)?.[1]?.replaceAll('`', '')
  const named = (simpleName: string): Pick<TopClass, 'name' | 'simpleName'> => ({
    simpleName,
    name: owner ? `${owner}.${simpleName}` : simpleName,
  })
  const found = [...text.matchAll(DECLARATION)]
  const classes = found.map(({ 1: modifiers, 2: kind, 3: name, 4: head, index }, at) => ({
    ...named(name!),
    isAbstract: /\b(?:abstract|sealed|annotation)\b/.test(modifiers!) || /^(?:interface|trait|enum)$/.test(kind!),
    bases:
      /(?:\bextends\b|\bimplements\b|:)([^]*)/
        .exec(head!.replace(/\([^()]*\)|<[^<>]*>/g, ''))?.[1]
        ?.match(/\b[A-Z]\w*/g) ?? [],
    text: text.slice(at === 0 ? 0 : index, found[at + 1]?.index),
  }))
  return classes.length > 0
    ? classes
    : [{ ...named(baseNameOf(path).replace(/\.\w+$/, '')), isAbstract: false, isGuessed: true, bases: [], text }]
}

/** The classes of a file that a runner is given. */
export function testClassesOf(files: Files, path: string): TopClass[] {
  const concrete = classesOf(files, path).filter(({ isAbstract }) => !isAbstract)
  const likely = concrete.filter(
    ({ simpleName, bases, text }) =>
      TEST_CASES.test(text) || (bases.length > 0 && /Test|Spec|Suite|IT/.test([simpleName, ...bases].join())),
  )
  return likely.length > 0 ? likely : concrete
}
