import { termsOf, wholeTerm } from '../../code/index/terms/terms.js'

const STOPWORDS = new Set(
  `a about above after again all also am an and any are aren as at be because been before being below between both but by
  can cannot could did didn do does doesn doing don down during each else etc few for from further had has have having he
  hello her here hi him his how however i if in into is isn it its itself just let like ll may maybe me might more most
  much must my no nor not now of off on once only onto or other our out over own please re really same seem seems shall she
  should shouldn so some such than thank thanks that the their them then there these they think this those through to too
  under until up upon us ve very via was wasn we were what when where whether which while who whom whose why will with
  within without won would wouldn yet you your`.split(/\s+/),
)

export function isStopword(word: string): boolean {
  return STOPWORDS.has(word.toLowerCase())
}

/** Words of asking and of routine work. They help to rank, but say nothing about a task's subject. */
const ASKING = new Set(
  termsOf(
    `add better broken bug build built calculate change check code compute create decide define determine done error
    explain fail file find fix function get handle happen implement implementation improve issue live locate logic look
    make method need new place problem put refactor remove responsible set show support thing update use want way work
    wrong`,
  ),
)

export function isAskingWord(word: string): boolean {
  return ASKING.has(wholeTerm(word))
}
