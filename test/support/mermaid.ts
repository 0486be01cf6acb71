import mermaid from 'mermaid'

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" }

/** What Mermaid itself parses and draws: each node as its first line and the rest, and each edge by the first lines of its ends. */
export async function parsedDiagram(text) {
  const { svg } = await mermaid.render('diagram', text)
  const linesIn = (label) =>
    (label.match(/[^<>]+(?=<)/g) ?? []).map((line) => line.replace(/&([#\w]+);/g, (_, name) => ENTITIES[name]))
  const nodes = new Map(
    [...svg.matchAll(/<g class="node [^>]*data-id="(\w+)"(.*?)<\/g>/gs)].map(([, id, body]) => [id, linesIn(body)]),
  )
  const edges = [...svg.matchAll(/data-id="L_(n\d+)_(n\d+)_\d+"/g)].map(([, from, to]) => [
    nodes.get(from)[0],
    nodes.get(to)[0],
  ])
  return { nodes: [...nodes.values()].map(([first, ...rest]) => [first, rest.join(' ')]), edges }
}
