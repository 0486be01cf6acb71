import * as z from 'zod/mini'
import { flag, option, text } from './options.js'

/** The ways to say what changed. */
export const changeOptions = {
  paths: option(z.optional(z.array(text)), {
    usage: '[paths...]',
    piped: 'paths',
    completes: 'files',
    description: 'the changed files, folders or path#symbol; by default what is not committed',
    repeatable: true,
  }),
  changed: flag('--changed', 'the staged, unstaged and untracked files'),
  base: option(z.optional(text), {
    usage: '--base <ref>',
    completes: 'revisions',
    description: 'all since the merge base with this ref, and what is not committed',
  }),
  commit: option(z.optional(text), {
    usage: '--commit <sha>',
    completes: 'revisions',
    description: 'what this commit changed',
  }),
  stdin: flag('--stdin', 'read paths from standard input, one a line'),
}
