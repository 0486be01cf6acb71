// Rails and the libraries around it name a class by a symbol or a string.
const BY_SYMBOL =
  /\b(?:has_many|has_one|belongs_to|has_and_belongs_to_many|factory|create|build|build_stubbed|create_list|attributes_for|Fabricate|fixtures)[ (]+:([a-z_]+)/g
const FIXTURE = /(?<![\w.:])([a-z_]{2,60}s|people)\(:\w+\)/g
const VALIDATOR = /, *([a-z_]{1,60}): (?:true|\{)/g
const BY_STRING =
  /["']((?:::)?[A-Z]\w*(?:::[A-Z]\w*)+)["']|\bclass(?:_name)?(?::| =>) *["':](\w+)|["']([A-Z]\w*)["']\.(?:safe_)?constantize/g

/** The constants that a line names in one of these ways. `code` is the line without its strings and comments. */
export function constantsByConvention(code: string, line: string): string[] {
  if (!line.includes(':') && !line.includes('constantize')) return []
  const symbols = [...code.matchAll(BY_SYMBOL), ...code.matchAll(FIXTURE)].flatMap(([, word]) => singularsOf(word!))
  const validators = /^\s*validates /.test(code)
    ? [...code.matchAll(VALIDATOR)].map(([, word]) => `${word!}_validator`)
    : []
  const strings = /\S/.test(code)
    ? [...line.matchAll(BY_STRING)].map(([, path, option, loaded]) => (path ?? option ?? loaded)!)
    : []
  return [...[...symbols, ...validators].map(camelized), ...strings]
}

/** Each word that it may be the plural of, and itself. Only one that is declared leads anywhere. */
function singularsOf(word: string): string[] {
  const forms = [word.replace(/ies$/, 'y'), word.replace(/es$/, ''), word.replace(/s$/, ''), word.replace(/ves$/, 'f')]
  return [...new Set([word, ...forms, word.replace(/people$/, 'person').replace(/children$/, 'child')])]
}

function camelized(word: string): string {
  return word.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase())
}
