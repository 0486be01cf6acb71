import { stem } from 'porter2'

/** The starts and the endings that Porter2 has a rule for. */
const STARTS = ' b ab yabab abababab gener commun arsen inn out exc cann herr earr proc succ'
const ENDINGS =
  " s ' 's sses ies ied us eed eedly ed edly ing ingly ating bling izing tting y tional ational ization ation izer ator fulness ousness iveness alism enci anci logi biliti aliti iviti abli bli fulli alli lessli ousli entli li alize icate iciti ical ful ness ative al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize sion tion e ll"

/**
 * The stemmer is one large function. V8 drops its optimised code at each rule that has not run before, which in a
 * large build happens a dozen times. This runs them all first.
 */
export function warmUpStemmer(): void {
  for (const ending of ENDINGS.split(' ')) for (const start of STARTS.split(' ')) stem(start + ending)
}
