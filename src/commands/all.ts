import { cacheCleanCommand } from './cache-clean/command.js'
import type { Command } from './command.js'
import { contextCommand } from './context/command.js'
import { indexCommand } from './index/command.js'
import { readCommand } from './read/command.js'
import { searchCommand } from './search/command.js'

export const COMMANDS: readonly Command[] = [
  contextCommand,
  searchCommand,
  readCommand,
  indexCommand,
  cacheCleanCommand,
]
