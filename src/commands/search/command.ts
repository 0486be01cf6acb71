import * as z from 'zod/mini'
import type { SearchData } from '../../features/search/select.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, savingsOptions, searchOptions, text } from '../shared/options.js'

export const searchInput = z.object({
  text: option(text, { usage: '<text...>', description: 'what to find; a capital letter makes it case-sensitive' }),
  regex: flag('--regex', "the text is a regular expression in ripgrep's syntax, matched within one line"),
  word: flag('--word', 'match whole words only'),
  limit: limitOption("most hits; by default 40, or the profile's limit"),
  ...searchOptions(1200),
  ...savingsOptions,
})

export type SearchInput = z.output<typeof searchInput>

export const searchCommand: Command<typeof searchInput, Discovery<SearchData>> = {
  name: 'search',
  summary: 'find text, with the symbol around each hit and whether it defines, imports or uses it',
  examples: ['search refreshSession --word', "search 'class \\w+Error' --regex --in src"],
  input: searchInput,
  tool: {
    description:
      'Exact text; each hit has its symbol and is a definition, import or use. Prefer it to grep; for callers, use refs.',
    lists: { text: '', regex: '', word: '', in: 'folders or globs', limit: '', budget: '' },
  },
  load: () => import('./run.js'),
}
