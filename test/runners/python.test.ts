import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { lacks, runOf } from '../support/runs.js'

const SIZE = 'def size():\n    """\n    >>> size()\n    1\n    """\n    return 2\n'
const caseOf = (body, header = 'import unittest', base = 'unittest.TestCase') =>
  `${header}\n\nclass Tests(${base}):\n    def test_it(self):\n        ${body}\n`

describe.skipIf(lacks('pytest'))('pytest', () => {
  test.each([
    ['pytest.toml', '[pytest]\naddopts = ["--doctest-modules"]\n'],
    ['pyproject.toml', '[tool.pytest]\naddopts = ["--doctest-modules"]\n'],
    ['setup.cfg', '[tool:pytest]\r\naddopts =\r\n    -q\r\n    --doctest-modules\r\n'],
    ['Makefile', 'OPTIONS = --doctest-modules\ntest:\n\t@pytest $(OPTIONS) --cov=app .\n'],
    ['tox.ini', '[testenv]\ncommands = pytest --doctest-modules {posargs:tests}\n'],
  ])('runs the doctests that %s turns on', async (name, text) => {
    const project = repository({ [name]: text, 'app.py': SIZE })

    expect(await runOf(project, 'app.py')).toMatchObject({ code: 1, outcomes: { 'app.py': 'failed' } })
  })

  test('runs the examples in a document, for a change to it or to what it imports', async () => {
    const project = repository({
      'pytest.ini': "[pytest]\naddopts = --doctest-glob='*.md'\n",
      'app.py': SIZE,
      'README.md': '    >>> import app\n    >>> app.size()\n    1\n',
    })

    for (const path of ['app.py', 'README.md'])
      expect((await runOf(project, path)).outcomes).toEqual({ 'README.md': 'failed' })
  })

  test("counts a test that skips itself, or that the project's marks leave out, as skipped", async () => {
    const project = repository({
      'pytest.ini': '[pytest]\naddopts = -m "not slow" -W error\nmarkers = slow\n',
      'test_slow.py': 'import pytest\n\n@pytest.mark.slow\ndef test_it():\n    assert False\n',
      'test_extra.py': 'import pytest\npytest.importorskip("absent")\n\ndef test_it():\n    assert False\n',
    })

    expect(await runOf(project, 'test_slow.py', 'test_extra.py')).toMatchObject({
      code: 0,
      outcomes: { 'test_slow.py': 'skipped', 'test_extra.py': 'skipped' },
    })
  })

  test('names a test that ends the run early', async () => {
    const text = 'import pytest\n\ndef test_a():\n    pass\n\ndef test_b():\n    pytest.exit("done", 0)\n'

    expect(await runOf(repository({ 'test_a.py': text }), 'test_a.py')).toMatchObject({
      code: 1,
      error: { code: 'not_run' },
    })
  })

  test('names a test that a hook drops in silence', async () => {
    const project = repository({
      'conftest.py': 'def pytest_collection_modifyitems(items):\n    items.clear()\n',
      'test_a.py': 'def test_it():\n    assert False\n',
    })

    expect(await runOf(project, 'test_a.py')).toMatchObject({ code: 1, error: { code: 'not_run' } })
  })

  test("leaves the tests the script's search path, and the environment's own sitecustomize", async () => {
    const project = repository({
      Makefile: 'test:\n\tPYTHONPATH=lib pytest\n',
      'lib/sitecustomize.py': 'import os\nos.environ["SEEN"] = "yes"\n',
      'test_a.py':
        'import os\n\ndef test_it():\n    assert (os.environ["PYTHONPATH"], os.environ["SEEN"]) == ("lib", "yes")\n',
    })

    expect(await runOf(project, 'test_a.py')).toMatchObject({ code: 0, outcomes: { 'test_a.py': 'passed' } })
  })
})

describe.skipIf(lacks('python'))('unittest', () => {
  test('runs a test with the modules beside it, and inherited cases', async () => {
    const project = repository({
      'app.py': 'SIZE = 2\n',
      'tests/checks.py':
        'import app\n\nclass Checks:\n    def test_size(self):\n        self.assertEqual(app.SIZE, 1)\n',
      'tests/test_app.py':
        'import unittest\nimport checks\n\nclass Tests(checks.Checks, unittest.TestCase):\n    pass\n',
    })

    expect(await runOf(project, 'app.py')).toMatchObject({ code: 1, outcomes: { 'tests/test_app.py': 'failed' } })
  })

  test.each([
    'self.fail()',
    'with self.subTest(): self.fail()',
    'pass\n    @unittest.expectedFailure\n    def test_more(self): pass',
  ])("fails where the project's own script forgets to: %j", async (body) => {
    const project = repository({
      'run_tests.py': 'import unittest\nunittest.TextTestRunner().run(unittest.defaultTestLoader.discover("."))\n',
      'test_a.py': caseOf(`${body}\n    def test_other(self): pass`),
    })

    expect(await runOf(project, 'test_a.py')).toMatchObject({
      code: 1,
      commands: ['python run_tests.py'],
      outcomes: { 'test_a.py': 'failed' },
    })
  })
})

test.skipIf(lacks('django-admin'))("Django's runner tells what it ran, in parallel too", async () => {
  const django = (body) => caseOf(body, 'from django.test import SimpleTestCase', 'SimpleTestCase')
  const project = repository({
    'site/manage.py':
      'import os, sys\nfrom django.core.management import execute_from_command_line\nos.environ["DJANGO_SETTINGS_MODULE"] = "settings"\nif __name__ == "__main__":\n    execute_from_command_line(sys.argv)\n',
    'site/settings.py': 'SECRET_KEY = "a"\n',
    'site/shop/__init__.py': '',
    'site/shop/tests.py': django('pass'),
    'site/shop/test_later.py': django('self.skipTest("later")'),
    'site/shop/test_other.py': django('self.fail()'),
  })

  for (const args of [[], ['--', '--parallel=2']])
    expect(await runOf(project, 'site/shop/tests.py', 'site/shop/test_later.py', ...args)).toMatchObject({
      code: 0,
      outcomes: { 'site/shop/tests.py': 'passed', 'site/shop/test_later.py': 'skipped' },
    })
})
