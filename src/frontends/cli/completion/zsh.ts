import { shellQuote } from '../../../util/shell.js'
import type { Parameter } from '../arguments/parameters.js'
import { LIST_REVISIONS, type Flag, type CompletionLevel } from './levels.js'

const ACTIONS = { files: '_files', folders: '_files -/', revisions: '__repo_context_revisions' }

/** The script for zsh. It works as a file `_repo-context` on `fpath`, and when it is sourced. */
export function zshScript(levels: readonly CompletionLevel[], globals: readonly Flag[]): string {
  return `#compdef repo-context

__repo_context_revisions() {
  local expl
  _wanted revisions expl revision compadd -- \${(f)"$(${LIST_REVISIONS})"}
}

__repo_context_files_after() {
  [[ $words[(Rb:CURRENT-1:)-*] == $1(|=*) ]] && _files
}

${levels.map((level) => functionOf(level, globals)).join('\n')}
if [[ $funcstack[1] == _repo-context ]]; then
  _repo_context "$@"
else
  compdef _repo_context repo-context
fi
`
}

function functionOf({ name, subcommands, flags, argument }: CompletionLevel, globals: readonly Flag[]): string {
  const self = `_repo_context ${name}`.trim().replaceAll(' ', '_')
  const specs = [...flags, ...globals].map(flagSpec)
  // After a list of its own, `_arguments` offers no flag. So the later values of a list are offered as arguments.
  const list = flags.find(({ takes, completes }) => takes === 'many' && completes === 'files')
  if (list) specs.push(`*:file: __repo_context_files_after ${list.flag}`)
  else if (argument) specs.push(`${argument.takes === 'many' ? '*' : '1'}${valueSpec(argument)}`)
  if (subcommands.length === 0) return `${self}() {\n  _arguments -S ${continued(specs)}\n}\n`
  return `${self}() {
  local curcontext=$curcontext state state_descr line result=1
  local -A opt_args
  local -a subcommands=(
${subcommands.map(({ word, summary }) => `    ${shellQuote(`${word}:${escaped(summary)}`)}`).join('\n')}
  )
  _arguments -C ${continued([...specs, '(-)1: :->word', '(-)*:: :->rest'])} && result=0
  case $state in
    word) _describe -t commands command subcommands && result=0 ;;
    rest) (( $+functions[${self}_$words[1]] )) && ${self}_$words[1] && result=0 ;;
  esac
  return result
}
`
}

function flagSpec(flag: Flag): string {
  const start = `${flag.repeatable ? '*' : ''}${flag.flag}`
  const description = `[${escaped(flag.description)}]`
  if (flag.takes === 'nothing') return `${start}${description}`
  return `${start}=${description}${valueSpec(flag)}`
}

function valueSpec({ usage, completes, values }: Parameter): string {
  const action = completes ? ACTIONS[completes] : values.length > 0 ? `(${values.join(' ')})` : ' '
  return `:${/[<[](\w+)/.exec(usage)![1]!}:${action}`
}

/** From the syntax of `_arguments` and `_describe`. The shell's own quoting comes on top. */
function escaped(description: string): string {
  return description.replace(/[\\\]:]/g, '\\$&')
}

function continued(specs: readonly string[]): string {
  return specs.map((spec) => `\\\n    ${shellQuote(spec)}`).join(' ')
}
