import type { JsonPath } from '../../../../repo/config/json-document.js'
import { tableAt } from '../../../../util/loose-values.js'
import { edited, pruned, settingsIn, tableIn } from './json-file.js'
import { malformed, type SetupPart } from './part.js'
import { addedKeysOf, commandLineOf } from './server.js'

const EVENT = ['hooks', 'SessionStart']
const OURS = /^(?:node .*)?repo-context(?:\.js)?'? brief --format claude-hook(?: --root \.)?$/
const ANY_BRIEF = / brief .{0,500}--format[ =]claude-hook/

/** Gives the brief to each new session. Claude Code and Codex take the same shape. */
export function briefHook(path: string, argv: readonly string[]): SetupPart {
  const command = commandLineOf(argv)
  const find = (text: string): { at: JsonPath; written: string; hook: unknown } | undefined => {
    const { SessionStart: groups = [] } = tableIn(path, 'hooks', settingsIn(path, text).hooks)
    if (!Array.isArray(groups)) throw malformed(path, 'hooks.SessionStart is not a list')
    const hooks = groups.flatMap((group, outer) =>
      [tableAt(group).hooks].flat().map((hook, inner) => ({
        at: [...EVENT, outer, 'hooks', inner],
        written: String(tableAt(hook).command),
        hook,
      })),
    )
    return hooks.find(({ written }) => OURS.test(written)) ?? hooks.find(({ written }) => ANY_BRIEF.test(written))
  }
  return {
    kind: 'hook',
    path,
    detail: command,
    stateIn(text) {
      const written = find(text)?.written
      return written === undefined
        ? 'absent'
        : written === command
          ? 'current'
          : OURS.test(written)
            ? 'stale'
            : 'foreign'
    },
    additionsIn: (text) => addedKeysOf(find(text)?.hook),
    put: (text) =>
      edited(text, (editor) => {
        const found = find(text)
        const group = { hooks: [{ type: 'command', command }] }
        if (found) editor.set([...found.at, 'command'], command)
        else if (editor.has(EVENT)) editor.append(EVENT, group)
        else editor.set(EVENT, [group])
      }),
    drop: (text) => pruned(text, find(text)!.at),
  }
}
