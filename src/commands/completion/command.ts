import * as z from 'zod/mini'
import type { CommandDefinition } from '../shared/command.js'
import { option } from '../shared/options.js'

export interface CompletionData {
  shell: string
  script: string
}

export const completionDefinition = {
  name: 'completion',
  summary: 'print a script that makes your shell complete the commands, options and values',
  examples: [
    'completion bash > ~/.repo-context.bash',
    'completion fish > ~/.config/fish/completions/repo-context.fish',
  ],
  input: z.object({
    shell: option(z.enum(['bash', 'zsh', 'fish']), { usage: '<shell>', description: 'bash, zsh or fish' }),
  }),
} satisfies CommandDefinition
