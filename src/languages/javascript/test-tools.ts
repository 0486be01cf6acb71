import { asOperand } from '../../util/shell.js'
import { escapeRegExp } from '../../util/text.js'
import type { RunnerLaunch } from '../shared/runner.js'

export type TestToolName = 'vitest' | 'jest' | 'mocha' | 'node' | 'playwright'

interface Tool {
  /** The module that only its tests import. */
  imported?: string
  configs: string[]
  dependency?: string
  verb?: string
  select: RunnerLaunch['select']
  /** It has a list of its own, and runs no file that is not on it. */
  findsAll?: true
}

const scripts = (stem: string): string[] =>
  ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs', 'json'].map((ending) => `${stem}.${ending}`)
const asFiles = (tests: readonly string[]): string[][] => [tests.map(asOperand)]

export const TEST_TOOLS: Record<TestToolName, Tool> = {
  vitest: {
    imported: 'vitest',
    configs: [...scripts('vitest.config'), ...scripts('vitest.workspace')],
    dependency: 'vitest',
    verb: 'run',
    select: asFiles,
    findsAll: true,
  },
  jest: {
    imported: '@jest/globals',
    configs: scripts('jest.config'),
    dependency: 'jest',
    select: (tests) => [['--runTestsByPath', ...tests.map(asOperand)]],
    findsAll: true,
  },
  mocha: {
    configs: [...scripts('.mocharc'), '.mocharc.yml', '.mocharc.yaml', '.mocharc.jsonc'],
    dependency: 'mocha',
    select: asFiles,
  },
  node: {
    imported: 'node:test',
    configs: [],
    // From Node 21 on, `--test` reads a path as a glob. A file that is run by itself reports and fails all the same.
    select(tests) {
      const plain = tests.filter((test) => !/[*?[\]{}()!\\]/.test(test))
      const alone = tests.filter((test) => !plain.includes(test)).map((test) => [asOperand(test)])
      return plain.length > 0 ? [['--test', ...plain.map(asOperand)], ...alone] : alone
    },
  },
  playwright: {
    imported: '@playwright/test',
    configs: scripts('playwright.config'),
    verb: 'test',
    select: (tests) => [tests.map((test) => escapeRegExp(asOperand(test)))],
    findsAll: true,
  },
}

export const UNIT_RUNNERS = ['vitest', 'jest', 'mocha', 'node'] as const
