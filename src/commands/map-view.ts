import type { Config } from '../config/schema.js'
import type { MapState } from '../map/types.js'
import { shellQuote } from '../receipt/shell.js'
import { filled } from '../receipt/template.js'
import type { Call } from './command.js'
import { oneLine, type Style } from './style.js'

export const MAP_IN_WORDS: Record<MapState, string> = {
  passing: 'map verified',
  failing: 'map out of date',
  derived: 'map derived from manifests and folders',
}

/** A line that names its items; nothing when there are none. */
export function listLine(label: string, items: readonly string[], { colors }: Style, separator = ', '): string[] {
  return items.length > 0 ? [`${colors.dim(`${label}:`)} ${items.map(oneLine).join(separator)}`] : []
}

/** A heading with indented lines; nothing when there are none. */
export function section(label: string, lines: readonly string[], { colors }: Style): string[] {
  return lines.length > 0 ? [colors.dim(`${label}:`), ...lines.map((line) => `  ${line}`)] : []
}

type Speaker = Pick<Call<unknown>, 'spell'> & { repository: { config: Config } }

export function inspectCommand({ repository, spell }: Speaker, domain: string): string {
  const template = repository.config.commands?.mapInspect
  return template ? filled(template, { domain: shellQuote(domain) }) : spell('map', 'inspect', ...asArgument(domain))
}

export function checkCommand({ repository, spell }: Speaker): string {
  return repository.config.commands?.mapCheck ?? spell('map', 'check')
}

/** Text that no command line takes for an option. */
export function asArgument(text: string): string[] {
  return text.startsWith('-') ? ['--', text] : [text]
}
