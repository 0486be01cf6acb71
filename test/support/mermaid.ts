import mermaid from 'mermaid'

/** The nodes and edges that Mermaid's own parser reads, each node as the lines of its label. Throws if it cannot. */
export async function parsedDiagram(text) {
  await mermaid.parse(text)
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(text)
  // While it parses, Mermaid keeps `#35;` as `ﬂ°°35¶ß`.
  const decoded = (line) => line.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(Number(code)))
  const labels = new Map(
    [...db.getVertices()].map(([id, { text: label }]) => [id, label.split(/<br\/?>/).map(decoded)]),
  )
  return {
    nodes: [...labels.values()],
    edges: db.getEdges().map(({ start, end }) => [labels.get(start)[0], labels.get(end)[0]]),
  }
}
