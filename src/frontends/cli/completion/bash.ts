import { shellQuote } from '../../../util/shell.js'
import type { Parameter } from '../arguments/parameters.js'
import { LIST_REVISIONS, type Flag, type CompletionLevel } from './levels.js'

/** Bash shows no descriptions. The script needs neither the bash-completion package nor anything after Bash 3.2. */
export function bashScript(levels: readonly CompletionLevel[], globals: readonly Flag[]): string {
  const levelCases = levels.map(({ name, subcommands, flags }) => {
    const words = shellQuote(subcommands.map(({ word }) => word).join(' '))
    return `    '${name}') subcommands=${words} flags=${shellQuote(flags.map(({ flag }) => flag).join(' '))} ;;`
  })
  const valueCases = [
    ...globals.flatMap((flag) => valueCase(`*:${flag.flag}`, flag)),
    ...levels.flatMap(({ name, flags, argument }) =>
      [...flags, ...(argument ? [argument] : [])].flatMap((each) => valueCase(`'${name}:${each.flag ?? ''}'`, each)),
    ),
  ]
  return `# Completions for repo-context. Source this file from ~/.bashrc.

_repo_context_level() {
  case $1 in
${levelCases.join('\n')}
  esac
}

# Takes COMMAND:FLAG, or COMMAND: for the argument.
_repo_context_value() {
  takes= completes= values=
  case $1 in
${valueCases.join('\n')}
  esac
}

_repo_context() {
  local current=$2 command= flag= subcommands flags takes completes values has_argument= dashes= word at
  COMPREPLY=()
  _repo_context_level ''
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    # Bash splits --flag=value into three words.
    if [[ $word == = ]]; then
      continue
    elif [[ $word == -* && ! $dashes ]]; then
      [[ $word == -- ]] && dashes=1
      _repo_context_value "$command:$word"
      flag=\${takes:+$word}
    elif [[ $flag ]]; then
      [[ $takes == many ]] || flag=
    elif [[ $word && " $subcommands " == *" $word "* ]]; then
      command=\${command:+$command }$word
      _repo_context_level "$command"
    else
      has_argument=1
    fi
  done

  _repo_context_value "$command:$flag"
  if [[ $current == -* && ! $dashes ]]; then
    completes= values="$flags ${globals.map(({ flag }) => flag).join(' ')}"
  elif [[ ! $flag ]]; then
    [[ $has_argument && $takes != many ]] && return
    values="$values $subcommands"
  fi

  # Names are read as lines, since compgen -W would expand what a branch is called.
  while IFS= read -r word; do
    [[ $word == "$current"* || $completes == f* ]] && COMPREPLY+=("$word")
  done < <(
    case $completes in
      files) compgen -f -- "$current" ;;
      folders) compgen -d -- "$current" ;;
      revisions) ${LIST_REVISIONS} ;;
      *) compgen -W "$values" ;;
    esac
  )
  # This has Bash quote what it inserts, and end a folder with a slash.
  [[ $completes ]] && compopt -o filenames 2>/dev/null
  return 0
}

complete -F _repo_context repo-context
`
}

function valueCase(pattern: string, { takes, completes, values }: Parameter): string[] {
  if (takes === 'nothing') return []
  const offer = completes ? ` completes=${completes}` : values.length > 0 ? ` values='${values.join(' ')}'` : ''
  return [`    ${pattern}) takes=${takes}${offer} ;;`]
}
