import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { RepoContextError } from '../../../output/errors.js'
import { projectAround } from '../../../repo/location/root.js'
import { skillPathOf } from '../skill.js'
import type { ClientName } from './data.js'
import { readClientFile } from './parts/client-file.js'
import { briefHook } from './parts/hook.js'
import { jsonServer } from './parts/json-server.js'
import { CURSOR_ROOT, type Launcher } from './parts/launcher.js'
import type { SetupPart } from './parts/part.js'
import { ruleLines } from './parts/rules.js'
import { skillFile } from './parts/skill-file.js'
import { tomlServer } from './parts/toml-server.js'

export interface ClientParts {
  server: SetupPart
  skill: SetupPart
  /** Undefined for a client that cannot take it. */
  hook: SetupPart | undefined
  /** For each file that the client may read rules from. The one that it reads now comes first. */
  rules: SetupPart[]
}

/** What `setup` can write for each client, and where. */
export function partsFor(root: string, launcher: Launcher, invocation: string): Record<ClientName, ClientParts> {
  const project = projectAround(root)
  // Nothing tells where a plain folder starts, and without git its files are no one else's.
  const rootArguments = project === root ? [] : ['--root', project === undefined ? root : '.']
  const server = [...launcher.argv, 'mcp', ...rootArguments]
  const brief = [...launcher.argv, 'brief', '--format', 'claude-hook', ...rootArguments]
  const sharedSkill = skillFile(skillPathOf('codex'), invocation)
  const rulesIn = (read: string[], made: string): SetupPart[] => {
    const first = read.find((path) => existsSync(join(root, path))) ?? made
    return [...new Set([first, ...read])].map((path) => ruleLines(path, invocation))
  }
  return {
    claude: {
      server: jsonServer('.mcp.json', server),
      skill: skillFile(skillPathOf('claude'), invocation),
      hook: briefHook('.claude/settings.json', brief),
      rules: rulesIn(claudeRuleFiles(root), 'CLAUDE.md'),
    },
    codex: {
      server: tomlServer('.codex/config.toml', server),
      skill: sharedSkill,
      hook: briefHook('.codex/hooks.json', brief),
      rules: rulesIn(['AGENTS.override.md', 'AGENTS.md'], 'AGENTS.md'),
    },
    cursor: {
      server: jsonServer('.cursor/mcp.json', [...launcher.cursorArgv, 'mcp', '--root', CURSOR_ROOT]),
      skill: sharedSkill,
      hook: undefined,
      rules: rulesIn(['AGENTS.md'], 'AGENTS.md'),
    },
  }
}

/** A new CLAUDE.md would hide an AGENTS.md from Claude Code. One that imports it would get our lines twice. */
function claudeRuleFiles(root: string): string[] {
  const own = ['CLAUDE.md', '.claude/CLAUDE.md']
  return importsSharedRules(root) ? ['AGENTS.md', ...own] : [...own, 'AGENTS.md']
}

/** A file that cannot be read is reported only if we come to write it. */
function importsSharedRules(root: string): boolean {
  try {
    return /^@(?:\.\/)?AGENTS\.md\s*$/m.test(readClientFile(root, 'CLAUDE.md').text ?? '')
  } catch (error) {
    if (error instanceof RepoContextError) return false
    throw error
  }
}
