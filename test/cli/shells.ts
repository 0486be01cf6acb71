import { run } from '../support/cli.js'
import { plainFolder } from '../support/project.js'

/** Bash is given the words as its line editor splits them. */
const BASH = `
source "$1"; shift
for line; do
  read -ra COMP_WORDS <<<"\${line//=/ = }"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
  current=\${COMP_WORDS[COMP_CWORD]}
  _repo_context repo-context "\${current#=}"
  printf '%s\\n' "\${COMPREPLY[@]}" @@
done`

const FISH = `
source $argv[1]
for line in $argv[2..-1]
  complete --do-complete $line
  echo @@
end`

/** Zsh completes only on a terminal. Tab lists the choices there, and Ctrl-G marks the end and clears the line. */
const ZSH = `
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "stty columns 500 rows 500; PS1=; LISTMAX=999; unsetopt always_last_prompt list_types prompt_sp; bindkey -e"
zpty -w shell "fpath=(\${1:h} \\$fpath); autoload compinit; compinit -u -D; zstyle ':completion:*' list-grouped false"
zpty -w shell 'mark() { BUFFER=; print "\\n@""@" }; zle -N mark; bindkey ^G mark ^I list-choices; print "REA""DY"'
zpty -r shell screen '*READY*'
shift
for line; do
  zpty -w -n shell "$line"$'\\t\\a'
  zpty -r shell screen '*@@*'
  print -r -- "$screen"
done
zpty -d shell`

const DRIVERS = {
  bash: (file) => ['--norc', '-c', BASH, 'bash', file],
  fish: (file) => ['--no-config', '-c', FISH, file],
  zsh: (file) => ['-f', '-c', ZSH, 'zsh', file],
}

export const SHELLS = Object.keys(DRIVERS)

/** For each line, what the shell offers at its end: a map from the word, or a path's last part, to its description. */
export async function offersOf(shell, script, lines, cwd) {
  const file = plainFolder({ '_repo-context': script }).path('_repo-context')
  const typed = lines.map((line) => `repo-context ${line}`)
  const { stdout, stderr } = await run(shell, [...DRIVERS[shell](file), ...typed], { cwd, env: { TERM: 'vt100' } })
  if (stderr) throw new Error(stderr)
  const answers = stdout.split('@@').map((answer) => (shell === 'zsh' ? listedOnScreen(answer) : rowsOf(answer)))
  const bare = ([word, description]) => [word.replace(/\/$/, '').replace(/^.*[=/]/, ''), description]
  return new Map(lines.map((line, at) => [line, new Map(answers[at].map(bare))]))
}

function rowsOf(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split('\t'))
}

function listedOnScreen(screen) {
  // eslint-disable-next-line no-control-regex -- the terminal's own codes
  const rows = screen.replace(/\x1b\[[?\d;]*\w|[\0\x07]|.\x08/g, '').split(/[\r\n]+/)
  // The line editor echoes what is typed, and at times its first letter once more.
  return rows
    .filter((row) => !/^\s*r?\s*$|(?<!\.)repo-context/.test(row))
    .flatMap((row) => {
      const [, word, description] = /^(\S+) +-- (.*?) *$/.exec(row) ?? []
      return word
        ? [[word, description]]
        : row
            .trim()
            .split(/ {2,}/)
            .map((each) => [each.replaceAll('\\', '')])
    })
}
