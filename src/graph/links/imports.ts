import { baseNameOf, parentOf } from '../../repo/folders.js'
import type { Draft } from './draft.js'
import { goPackage } from './go.js'
import { guesser } from './guesses.js'
import { pythonModules } from './python.js'
import { Link } from './kinds.js'

export function linkImports(draft: Draft): void {
  const guess = guesser(draft)
  for (const path of draft.graph.importers) {
    const system = draft.systemOf(path)
    draft.graph.importsOf(path).forEach(({ specifier, targets, passesOn }, number) => {
      if (system === 'go' && targets.length > 0) {
        draft.link(path, goPackage(draft, parentOf(targets[0]!)), Link.import, number)
        return
      }
      for (const target of targets) {
        draft.link(path, target, Link.import, number)
        if (baseNameOf(target) === 'package.json' && !/package(?:\.json)?$/.test(specifier))
          draft.link(path, draft.productAt(parentOf(target)), Link.guess)
        // `from package import *` also loads the modules that `__all__` names.
        if (passesOn && baseNameOf(target) === '__init__.py') draft.link(path, pythonModules(draft, target), Link.guess)
      }
      if (targets.length === 0)
        for (const target of guess(path, specifier)) draft.link(path, target, Link.guess, number)
    })
  }
}
