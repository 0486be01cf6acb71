import { baseNameOf, childOf, parentOf } from '../../../util/paths.js'
import { importedName } from '../../shared/imports.js'
import { Link, type LinkBuilder, type TestSetup } from '../../shared/links.js'
import type { Resolver } from '../../shared/resolver.js'
import { PYTEST_CONFIGS } from './settings.js'

const SETUP_MODULE =
  /(?:DJANGO_SETTINGS_MODULE["']?\s*[=,]\s*["']?|--ds[ =]|[\s"']-p["',\s]{0,4})([\w.]+)|pytest11["']?\]?\s*(?:=\s*)?[\w"'-]{1,200}\s*=\s*["']?([\w.]+)/g

const EXAMPLE_IMPORT = />>> (?:from ([\w.]+) import ([\w, ]*)|import ([\w.]+))/g

/** Links each test to the `conftest.py` files above it, to the settings and plugins that a config names, and to what its examples import. */
export function linkSetup(graph: LinkBuilder, resolve: Resolver, { tests, setUp, filesNamed }: TestSetup): void {
  for (const path of graph.paths) {
    const [name, folder] = [baseNameOf(path), parentOf(path)]
    if (name === 'conftest.py') setUp(folder, [path])
    else if (PYTEST_CONFIGS.includes(name) || name === 'manage.py') {
      const modules = [...(graph.files.text(path) ?? '').matchAll(SETUP_MODULE)].map(
        ([, one, other]) => (one ?? other)!,
      )
      setUp(folder, filesNamed(childOf(folder, 'any.py'), modules))
    } else if (/^run[_-]?tests\.py$/.test(name)) setUp(folder, [path])
  }
  for (const test of tests.filter((path) => graph.hintsOf(path).traits.includes('inline')))
    for (const [, from, list = '', whole] of (graph.files.text(test) ?? '').matchAll(EXAMPLE_IMPORT)) {
      const names = (list.match(/\w+/g) ?? []).map((name) => importedName(name))
      for (const target of resolve(test, { specifier: (from ?? whole)!, line: 1, names }))
        graph.link(test, target, Link.name)
    }
}
