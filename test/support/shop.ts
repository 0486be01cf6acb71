import { fixture } from './fixtures.js'
import { repository } from './project.js'

/** A small web shop: source that calls other source, tests, docs and config. */
export const SHOP = fixture('npm')

export function shop(moreFiles = {}) {
  return repository({ ...SHOP, ...moreFiles })
}
