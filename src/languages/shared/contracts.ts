import { groupedBy } from '../../util/collections.js'
import { plainStemOf } from './declared-names.js'
import { Link, type LinkerFactory } from './links.js'

/** What generators add to the name of their input: `cart.proto` gives `cart_pb2.py`, `cart.pb.go` and `CartGrpc.java`. */
const SUFFIX = /(?:grpc|pb2?|connect|proto|outerclass|generated|gen){1,3}$/

/** Links generated code to the contract that it is named after, or whose path it quotes in its header. */
export const createLinker: LinkerFactory = (graph, _, contracts) => {
  const byStem = groupedBy(contracts, plainStemOf)
  return {
    isRunnable: () => false,
    linkSetup() {
      for (const path of graph.paths.filter((each) => graph.roleOf(each) === 'generated' && graph.isCode(each))) {
        const named = byStem.get(plainStemOf(path)) ?? byStem.get(plainStemOf(path).replace(SUFFIX, ''))
        const source = /\bsource: (\S+)/i.exec(
          named?.length === 1 ? '' : (graph.files.text(path)?.slice(0, 2000) ?? ''),
        )?.[1]
        const quoted =
          source === undefined ? [] : (byStem.get(plainStemOf(source)) ?? []).filter((one) => one.endsWith(source))
        for (const contract of quoted.length > 0 ? quoted : (named ?? [])) graph.link(path, contract, Link.generated)
      }
    },
  }
}
