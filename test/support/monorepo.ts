import { expect } from 'vitest'
import { fixture } from './fixtures.js'
import { repository } from './project.js'

export const MAP_PATH = 'docs/architecture/repo-map.json'

/** Two npm workspaces, of which the storefront uses billing. */
export const MONOREPO = fixture('npm-monorepo')

/** A fresh copy each time, so that a test can change it. */
export function shopMap() {
  return {
    version: 1,
    workspaces: [
      { id: 'billing-core', path: 'packages/billing', domain: 'billing' },
      { id: 'storefront', path: 'apps/storefront', domain: 'web', dependsOn: ['billing-core'] },
    ],
    domains: [
      {
        id: 'billing',
        description: 'Money owed and money returned.',
        aliases: ['payments'],
        boundaries: ['packages/billing'],
        landmarks: [{ path: 'packages/billing/src/invoice.ts', role: 'grand-total', description: 'Adds it all up.' }],
      },
      { id: 'web', description: 'What customers see.', boundaries: ['apps/storefront'], landmarks: [] },
    ],
    flows: [
      {
        id: 'checkout',
        description: 'From basket to bill.',
        steps: ['apps/storefront/src/cart.ts', 'packages/billing/src/invoice.ts'],
      },
    ],
  }
}

/** The older form, in which a domain is its own workspace. */
export function olderMap() {
  return {
    version: 1,
    domains: [
      { id: 'billing', description: 'Money owed.', boundary: 'packages/billing', landmarks: [] },
      {
        id: 'web',
        description: 'What customers see.',
        boundary: 'apps/storefront',
        dependsOn: ['billing'],
        landmarks: [],
      },
    ],
  }
}

export function monorepo(moreFiles = {}) {
  return repository({ ...MONOREPO, ...moreFiles })
}

/** `change` may edit the map before it is committed. */
export function mapped(change = () => undefined, moreFiles = {}) {
  const map = shopMap()
  change(map)
  return monorepo({ [MAP_PATH]: map, ...moreFiles })
}

export function mapOf(project) {
  return JSON.parse(project.text(MAP_PATH))
}

/** Each problem of `map check`, as `severity code`. */
export async function problemsOf(project, options) {
  const { status, data } = await project.check(options)
  expect(status).toBe(data.problems.some(({ severity }) => severity === 'error') ? 'invalid' : 'ok')
  return data.problems.map(({ severity, code }) => `${severity} ${code}`)
}

/** The text of the line that a problem points at. */
export function lineOf(project, { file, line }) {
  return project.text(file).split('\n')[line - 1].trim()
}

/** The workspaces that `init` finds: for each folder, the folders that it depends on. */
export async function workspacesOf(files) {
  const project = repository(files)
  expect((await project.init({ force: false })).error).toBeUndefined()
  expect((await project.check()).status).toBe('ok')
  const { workspaces } = mapOf(project)
  const pathOf = (id) => workspaces.find((workspace) => workspace.id === id).path
  return Object.fromEntries(workspaces.map(({ path, dependsOn = [] }) => [path, dependsOn.map(pathOf).sort()]))
}
