import { baseNameOf } from '../../util/paths.js'

const UNIXES = 'aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris'.split(' ')
const SYSTEMS = [...UNIXES, ...'js nacl plan9 wasip1 windows zos'.split(' ')]
const PROCESSORS = '386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm'.split(' ')
const GO_NAMES: Partial<Record<string, string>> = {
  win32: 'windows',
  sunos: 'solaris',
  x64: 'amd64',
  ia32: '386',
  ppc64: 'ppc64le',
}
/** The tags that no option sets, besides those of systems and processors. */
const OF_TOOLCHAIN = /^(?:go1\.\d+|goexperiment\..*|gc|gccgo|msan|asan|boringcrypto|unix)$/
const MOST_FREE_TAGS = 8

/** What a file's header says must hold for it to be built, as an expression. Empty where it says nothing. */
export function constraintOf(text: string): string {
  const end = text.search(/^package\s/m)
  const header = text.slice(0, end < 0 ? undefined : end).replace(/^\/\*[^]*?\*\//gm, '')
  const older = [...header.matchAll(/^\/\/ ?\+build (.*)/gm)].map(
    ([, line]) => `(${line!.trim().split(/\s+/).join('||').replaceAll(',', '&&')})`,
  )
  return /^\/\/go:build[ \t](.*)/m.exec(header)?.[1]!.trim() ?? older.join('&&')
}

/** Whether a constraint names something that differs between toolchains, and that we cannot see. */
export function dependsOnToolchain(constraint: string): boolean {
  return /\b(?:go1\.\d|goexperiment|cgo\b|boringcrypto)/.test(constraint)
}

/**
 * The fewest tags with which a file is built on this system, besides those that are `given`. `!cgo` stands for a build
 * without it. Undefined where no tags would do.
 */
export function tagsFor(path: string, constraint: string, given: readonly string[]): string[] | undefined {
  const { env, platform, arch } = process
  const host = [env.GOOS ?? GO_NAMES[platform] ?? platform, env.GOARCH ?? GO_NAMES[arch] ?? arch]
  const isPlatform = (tag: string): boolean => SYSTEMS.includes(tag) || PROCESSORS.includes(tag)
  const [last = '', before = ''] = baseNameOf(path)
    .replace(/(?:_test)?\..*/, '')
    .split('_')
    .slice(1)
    .reverse()
  const suffixes = [last, ...(PROCESSORS.includes(last) && SYSTEMS.includes(before) ? [before] : [])]
  if (suffixes.some((tag) => isPlatform(tag) && !host.includes(tag))) return undefined

  const tokens = constraint.match(/[\w.]+|[!()]|&&|\|\|/g) ?? []
  const free = [...new Set(tokens)]
    .filter((tag) => /^\w/.test(tag) && !isPlatform(tag) && !OF_TOOLCHAIN.test(tag) && tag !== 'ignore')
    .slice(0, MOST_FREE_TAGS)
  const releaseOf = (tag: string): number => Number(/^go1\.(\d+)$/.exec(tag)?.[1])
  // The toolchain may be of any release. Its report tells whether it built the file.
  const releases = [
    Infinity,
    ...tokens
      .map((tag) => releaseOf(tag) - 1)
      .filter(Number.isFinite)
      .slice(0, MOST_FREE_TAGS),
  ]
  const isUsual = (tag: string, release = Infinity): boolean =>
    host.includes(tag) ||
    given.includes(tag) ||
    releaseOf(tag) <= release ||
    /^(?:gc|cgo)$/.test(tag) ||
    (tag === 'unix' && UNIXES.includes(host[0]!))
  const flipped = Array.from({ length: 2 ** free.length }, (_, bits) => free.filter((__, at) => bits & (1 << at)))
    .sort((a, b) => a.length - b.length)
    .find((tags) =>
      releases.some((release) => holdsWith(tokens, (tag) => isUsual(tag, release) !== tags.includes(tag))),
    )
  return flipped?.map((tag) => (isUsual(tag) ? `!${tag}` : tag))
}

function holdsWith(tokens: readonly string[], isSet: (tag: string) => boolean): boolean {
  let at = 0
  const single = (): boolean => {
    const token = tokens[at++]
    if (token === '!') return !single()
    if (token !== '(') return token === undefined || isSet(token)
    const value = either()
    at++
    return value
  }
  const joined = (operator: string, part: () => boolean): boolean[] => {
    const values = [part()]
    for (; tokens[at] === operator; values.push(part())) at++
    return values
  }
  const either = (): boolean => joined('||', () => !joined('&&', single).includes(false)).includes(true)
  return tokens.length > 1000 || either()
}
