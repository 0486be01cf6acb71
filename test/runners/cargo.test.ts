import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { lacks, runOf } from '../support/runs.js'

const crate = (files, manifest = '') =>
  repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': `[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[features]\njson = []\nnightly = []\n${manifest}`,
    'src/lib.rs': '\n',
    ...files,
  })
const FAILING = '#[test]\nfn fails() { panic!("wrong") }\n'
const GATE = '#[cfg(feature = "json")]\n'

describe.skipIf(lacks('cargo'))('cargo test', () => {
  test.each([
    ['a whole file', 'tests/json.rs', { 'tests/json.rs': `#![cfg(feature = "json")]\n${FAILING}` }],
    ['one test of two', 'tests/json.rs', { 'tests/json.rs': `#[test]\nfn works() {}\n${GATE}${FAILING}` }],
    [
      'a target',
      'tests/json.rs',
      { 'tests/json.rs': FAILING },
      '[[test]]\nname = "json"\nrequired-features = ["json"]\n',
    ],
    [
      'a module',
      'src/json/read.rs',
      { 'src/lib.rs': `${GATE}mod json;\n`, 'src/json.rs': 'mod read;\n', 'src/json/read.rs': FAILING },
    ],
    [
      'the tests of a file',
      'src/lib.rs',
      {
        'src/lib.rs': `#[test]\nfn works() {}\n#[cfg(all(\n    test,\n    feature = "json"\n))]\nmod tests {\n${FAILING}}\n`,
      },
    ],
    [
      'a module that a macro declares',
      'src/json.rs',
      {
        'src/lib.rs': `macro_rules! with_json { ($item:item) => { ${GATE.trim()} $item } }\nwith_json! { mod json; }\n`,
        'src/json.rs': FAILING,
      },
    ],
  ])('builds %s behind a feature', async (_, path, files, manifest) => {
    expect(await runOf(crate(files, manifest), path)).toMatchObject({ code: 101, outcomes: { [path]: 'failed' } })
  })

  test.each([
    ['a fence', '/// ```\n/// panic!()\n/// ```\npub fn a() {}\n'],
    ['an indented block', '/// Use it so:\n///\n///     panic!()\npub fn a() {}\n'],
    ['a block comment', '/**\n```\npanic!()\n```\n*/\npub fn a() {}\n'],
    ['an included file', '#![doc = include_str!("../README.md")]\n'],
  ])('runs an example in %s', async (_, text) => {
    const { code, outcomes } = await runOf(
      crate({ 'src/lib.rs': text, 'README.md': '```rust\npanic!()\n```\n' }),
      'src/lib.rs',
    )

    expect([code, Object.keys(outcomes)]).toEqual([101, ['src/lib.rs']])
  })

  test('counts what is for another system or compiler as skipped, and takes no sample for a test', async () => {
    const project = crate({
      'src/lib.rs':
        '/// ```text\n/// a\n/// ```\n#[cfg(target_os = "haiku")]\nmod haiku;\n#[cfg(feature = "nightly")]\nmod fast;\n#[cfg(all(feature = "json", not(unstable)))]\ncompile_error!("flag");\n',
      'src/haiku.rs': FAILING,
      'src/fast.rs': FAILING,
      'tests/all/main.rs': 'mod cart;\n',
      'tests/all/cart.rs': `#[test]\nfn works() {}\n${GATE}${FAILING}`,
      'tests/ui/broken.rs': `fn main() {}\n${FAILING}`,
    })
    const { code, outcomes } = await runOf(project, 'src/lib.rs')

    expect({ code, outcomes }).toEqual({
      code: 0,
      outcomes: {
        'src/haiku.rs': 'skipped',
        'src/fast.rs': 'skipped',
        'tests/all/main.rs': 'passed',
        'tests/all/cart.rs': 'passed',
      },
    })
  })

  test('names a test that no module declares', async () => {
    const project = crate({ 'src/lib.rs': '#[test]\nfn works() {}\n', 'src/lost.rs': FAILING })

    expect(await runOf(project, 'src/lost.rs')).toMatchObject({
      code: 1,
      error: { code: 'not_run' },
      outcomes: { 'src/lost.rs': 'not_run' },
    })
  })
})
