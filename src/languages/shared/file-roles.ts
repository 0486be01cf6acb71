/** What a file is for. A role moves a file down the ranking unless the task asks for it; it never hides one. */
export const ROLES = [
  'source',
  'test',
  'fixture',
  'example',
  'docs',
  'changelog',
  'config',
  'tooling',
  'declarations',
  'markup',
  'data',
  'translation',
  'generated',
  'vendored',
] as const

export type Role = (typeof ROLES)[number]
