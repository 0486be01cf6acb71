import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runs } from '../properties/arbitraries.js'
import { parsedDiagram } from '../support/mermaid.js'
import { MAP_PATH, mapped, monorepo } from '../support/monorepo.js'
import { plainFolder } from '../support/project.js'

const withDomains = (domains) =>
  plainFolder({
    [MAP_PATH]: {
      version: 1,
      domains: domains.map((domain) => ({ description: '', boundaries: [], landmarks: [], ...domain })),
    },
  })

test('the text is Mermaid alone, of the domains or of the workspaces', async () => {
  const project = mapped((map) => map.flows[0].steps.push('gone.ts'))
  const { stdout, stderr } = await project.cli(['map', 'diagram'])

  expect(await parsedDiagram(stdout)).toEqual({
    nodes: [
      ['billing', 'Money owed and money returned.'],
      ['web', 'What customers see.'],
    ],
    edges: [['web', 'billing']],
  })
  expect(stderr).toContain('out of date')
  expect((await parsedDiagram((await project.diagram({ workspaces: true })).data.mermaid)).edges).toEqual([
    ['storefront', 'billing-core'],
  ])
})

test('any id and description stays a label', async () => {
  const piece = fc.constantFrom(
    ...'"\'`#;:&%<>[]{}()|\\*_$-= \n\té😀',
    'end',
    'click',
    'direction LR',
    '%%{init: {}}%%',
    '-->',
    '<br/>',
    'style a:#f',
    'fa:fa-user',
    '#quot;',
    '$$x$$',
  )
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''))
  const domains = fc.uniqueArray(fc.record({ id: text, description: text }), {
    selector: ({ id }) => id,
    minLength: 2,
    maxLength: 8,
  })
  // Mermaid wraps long lines.
  const unspaced = (lines) => lines.join('').replace(/\s/g, '')

  const property = fc.asyncProperty(domains, async ([first, ...rest]) => {
    const { data } = await withDomains([{ ...first, dependsOn: rest.map(({ id }) => id) }, ...rest]).diagram()
    const { nodes, edges } = await parsedDiagram(data.mermaid)

    expect(nodes.map(unspaced)).toEqual([first, ...rest].map(({ id, description }) => unspaced([id, description])))
    expect(edges).toHaveLength(rest.length)
  })
  await fc.assert(property, runs(60))
})

test('a large map is cut to its best connected part, and says so', async () => {
  const ids = Array.from({ length: 120 }, (_, at) => `d${at}`)
  const project = withDomains(
    ids.map((id, at) => ({ id, description: '#'.repeat(500), dependsOn: at < 60 ? [] : ids.slice(60, at) })),
  )
  const { data, warnings, estimatedTokens } = await project.diagram()
  const { nodes, edges } = await parsedDiagram(data.mermaid)

  expect(estimatedTokens).toBeLessThan(6000)
  expect(nodes.every(([id]) => ids.indexOf(id) >= 60)).toBe(true)
  expect(data.omitted).toEqual({ nodes: 120 - nodes.length, edges: (60 * 59) / 2 - edges.length })
  expect(warnings.at(-1)).toContain('Not drawn')
  expect((await project.diagram({ limit: 200 })).data.nodes).toHaveLength(120)
})

test('--domain draws a domain with its neighbours', async () => {
  const project = withDomains([
    { id: 'a', dependsOn: ['b'] },
    { id: 'b', dependsOn: ['c'] },
    { id: 'c', dependsOn: ['d'] },
    { id: 'd' },
  ])

  expect((await project.diagram({ domain: 'b' })).data).toMatchObject({ nodes: ['a', 'b', 'c'], edges: 2 })
  expect((await project.diagram({ domain: 'e' })).error.code).toBe('not_found')
})

test('the cached facts follow the manifests, and survive damage and `cache clean`', async () => {
  const project = monorepo()
  const edges = async () => (await project.diagram()).data.edges
  expect(await edges()).toBe(1)

  project.write({ 'apps/storefront/package.json': { name: 'web', dependencies: { '@shop/billinx': '*' } } })
  expect(await edges()).toBe(0)
  project.write({ 'apps/storefront/package.json': { name: 'web', dependencies: { '@shop/billing': '*' } } })
  expect(await edges()).toBe(1)
  project.write({ '.git/repo-context/cache/top/map/layout': 'damaged' })
  expect(await edges()).toBe(1)
  expect((await project.clean()).data.removed).toEqual(['.git/repo-context/cache/top/map'])
  expect(await edges()).toBe(1)
})
