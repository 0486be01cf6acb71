/** Stands before a built path, whose start is worked out at run time. Alone, it is the file's own folder. */
export const ANY_FOLDER = '**/'

/** The opening of a call that builds or reads a path. Most parentheses fail the look back at once, so this is quick. */
const PATH_CALL =
  /\((?<=(?:[jJ]oin|joinpath|resolve|Path|Paths\.get|Path\.of|Path::new|File|URL|[dD]ir|dirSync|DirFS|FileSync|[wW]alk|[gG]lob|globSync|\bopen|\bcp|cpSync|copy|copytree|copySync|static|Loader)\()/g
/** A path that goes on after a value: in a template, after `+`, or after the operator `/`. And a folder's name in a constant. */
const AFTER_VALUE =
  /\/(?:(?<=\}\/|%[sv]\/|\+ ["']\/)(?<!(?:url|Url|URL|host|origin|point|api)\}\/)([\w@.-][\w@./-]{0,160})(["'`])?|(?<=[\w)] \/)((?: ?\/? ["'][\w@.-][\w@./-]{0,80}["']){1,8}))/g
const FOLDER_CONSTANT = /= ["'](?<=(?:DIR|FOLDER|ROOT|PATH|[dD]ir|[dD]irectory|[fF]older) :?= .)([\w@-]{1,60})["']/g
const OWN_FOLDER = /__dirname|__file__|__DIR__|__dir__|import\.meta\.(?:dirname|url)/
const LONGEST_CALL = 300

/** The paths that code puts together from parts, as far as the parts are written out. */
export function builtPathsIn(text: string): string[] {
  const paths: string[] = []
  for (const { index } of text.matchAll(PATH_CALL)) {
    const parts = argumentsAt(text, index)
    const literals = parts.map((part) => /^(?:\w+ ?[=:] ?)?["'`]([\w@./-]+)["'`]$/.exec(part)?.[1])
    paths.push(
      ...literals
        .map((literal) => literal ?? '\0')
        .join('/')
        .split('\0'),
    )
    if (OWN_FOLDER.test(parts[0] ?? '') && literals[1] === undefined) paths.push('*')
  }
  for (const [, rest, closer, steps] of text.matchAll(AFTER_VALUE))
    paths.push(steps?.replace(/["' ]/g, '') ?? (closer ? rest! : rest!.slice(0, rest!.lastIndexOf('/') + 1)))
  for (const [, name] of text.matchAll(FOLDER_CONSTANT)) paths.push(name!)
  if (/dirname\}\/\$\{/.test(text)) paths.push('*')
  return paths
    .map((path) => path.replace(/^(?:\.{0,2}\/)+|\/$/g, ''))
    .filter((path) => /^[\w@*]|\//.test(path))
    .map((path) => ANY_FOLDER + path.replace('*', ''))
}

/** The arguments of the call whose parenthesis opens at an offset. */
function argumentsAt(text: string, open: number): string[] {
  const parts: string[] = []
  let [depth, start] = [0, open + 1]
  for (let at = start; at < Math.min(open + LONGEST_CALL, text.length) && depth >= 0; at++) {
    const char = text[at]!
    if (char === '(' || char === '[' || char === '{') depth++
    else if (char === ')' || char === ']' || char === '}') depth--
    if (depth < 0 || (depth === 0 && char === ',')) {
      parts.push(text.slice(start, at).trim())
      start = at + 1
    }
  }
  return parts
}
