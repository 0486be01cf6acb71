import { languageOf } from '../../index.js'
import type { Grammar } from '../grammar.js'
import { c } from './c.js'
import { cpp } from './cpp.js'
import { csharp } from './csharp.js'
import { dart } from './dart.js'
import { go } from './go.js'
import { java } from './java.js'
import { javascript } from './javascript.js'
import { php } from './php.js'
import { python } from './python.js'
import { ruby } from './ruby.js'
import { rust } from './rust.js'
import { solidity } from './solidity.js'
import { swift } from './swift.js'
import { tsx, typescript } from './typescript.js'

/** By the id of the scanner's language. */
const BY_LANGUAGE = new Map(
  Object.entries({
    c,
    cpp,
    csharp,
    go,
    java,
    javascript,
    php,
    python,
    ruby,
    rust,
    svelte: typescript,
    swift,
    typescript,
    vue: typescript,
  }),
)

/** Where the scanner's language does not settle it. A header may be C or C++, and Cython is not Python. */
const BY_EXTENSION = new Map(Object.entries({ dart, sol: solidity, h: cpp, tsx, pyx: undefined, pxd: undefined }))

export function grammarOf(path: string): Grammar | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? ''
  return BY_EXTENSION.has(extension) ? BY_EXTENSION.get(extension) : BY_LANGUAGE.get(languageOf(path)?.id ?? '')
}
