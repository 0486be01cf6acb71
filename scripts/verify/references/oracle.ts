/** What a language's own tooling knows of a repository's calls. A place is `path:line`, with the line of the name. */
export interface Oracle {
  /** Functions and methods, without constructors. */
  functions: OracleFunction[]
  /** The calls of one name. One that the tooling cannot resolve is left out. */
  callsOf: (name: string) => Promise<OracleCall[]>
  close?: () => void
}

export interface OracleFunction {
  name: string
  place: string
  /** The methods that it overrides or implements. `outside` stands for any of another package. */
  bases: string[]
  /** The types that an object with this method may be declared as. */
  supertypes: string[]
}

export interface OracleCall {
  name: string
  place: string
  /** What it names: several for overloads and unions, and `outside` for what is not in the repository. */
  targets: string[]
  /** The type of the receiver, where the call may reach an override. */
  receivers: string[]
  /** The functions that it runs through a variable. */
  aliased?: string[]
}

export const OUTSIDE = 'outside'

/** For tooling that gives all calls at once. */
export function oracleOf({ functions, calls }: { functions: OracleFunction[]; calls: OracleCall[] }): Oracle {
  return { functions, callsOf: (name) => Promise.resolve(calls.filter((call) => call.name === name)) }
}
