import { crc32 } from '../../src/repo/cache/checksum.js'

const FOLDS = 5

interface OfRepository {
  repo: string
}

/** The part that a repository falls into. It goes by the name alone, so that it is the same in every fit. */
function foldOf({ repo }: OfRepository): number {
  return crc32(repo) % FOLDS
}

/** Fits once for each part, on what `accepts` lets through: all the others. Gives the model that has not seen an example. */
export function fitLeavingOut<Model>(
  fit: (accepts: (example: OfRepository) => boolean) => Model,
): (example: OfRepository) => Model {
  const models = Array.from({ length: FOLDS }, (_, fold) => fit((example) => foldOf(example) !== fold))
  return (example) => models[foldOf(example)]!
}
