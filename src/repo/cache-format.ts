/** The build replaces this with a digest of the code that decides what a cache holds. */
declare const CACHE_FORMAT: string | undefined

export const FORMAT = typeof CACHE_FORMAT === 'string' ? CACHE_FORMAT : 'unbundled'
