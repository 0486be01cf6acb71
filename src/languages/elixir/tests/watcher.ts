import { packageFile } from '../../../util/package-files.js'
import { withEdits } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { textIn } from '../../shared/ecosystem.js'
import { callsOf, reporterLog, type Watcher } from '../../shared/report.js'

/** Mix is started with our formatter loaded. Naming it replaces those of the project, so they are named too. */
export const watcher: Watcher = (run) => {
  const edits = callsOf(run.command, /^mix$/, 'test').flatMap(({ words, word, folder }) => {
    const mix = words[words.indexOf(word) - 1]!
    const stated = /^[^#\n]{0,200}\bformatters: *\[([\w., ]+)\]/m.exec(
      textIn(run.files, folder, 'test/test_helper.exs') ?? '',
    )?.[1]
    const others = words.some(({ value }) => value.startsWith('--formatter'))
      ? []
      : (stated ?? 'ExUnit.CLIFormatter').match(/[\w.]+/g)!
    const formatters = [...others, 'RepoContextFormatter'].map((name) => ` --formatter ${name}`).join('')
    const start = `elixir -r ${shellQuote(packageFile('dist/reporters/repo_context_formatter.exs'))} -S ${mix.text}`
    return [[mix, start] as const, [word, word.text + formatters] as const]
  })
  return edits.length > 0
    ? { command: withEdits(run.command, edits), ...reporterLog(run, 'REPO_CONTEXT_ELIXIR_LOG') }
    : undefined
}
