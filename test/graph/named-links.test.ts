import { describe, expect, test } from 'vitest'
import { selected } from '../support/change.js'
import { repository } from '../support/project.js'

const importsOf = async (files, path) =>
  (await repository(files).inspect(path, { limit: 50 })).data.imports.flatMap((one) => one.path ?? []).sort()
const affectedBy = async (files, path) =>
  (await repository(files).impact({ paths: [path] })).data.files.map((one) => one.path).sort()

/** The tests for an edit or a deletion, where one other test imports the file, so that nothing is widened. */
async function testsAfter(files, path, text) {
  const project = repository(files)
  if (text === undefined) project.remove(path)
  else project.write({ [path]: text })
  return selected(await project.tests({ changed: true }))
}

describe('Ruby', () => {
  const shop = {
    'shop.gemspec': "Gem::Specification.new { |spec| spec.name = 'shop' }\n",
    'lib/shop.rb': "module Shop\n  autoload :Tax, 'shop/tax'\n  autoload :Mail, 'shop/mail'\nend\n",
    'lib/shop/tax.rb': 'module Shop\n  class Tax\n    RATE = 1\n  end\nend\n',
    'lib/shop/mail.rb': 'module Shop\n  class Mail; end\nend\n',
    'lib/shop/json.rb': 'module Shop\n  class JSON; end\nend\n',
    'lib/other/tax.rb': 'module Other\n  class Tax; end\nend\n',
    'lib/shop/cart.rb':
      "require 'json'\nrequire_relative 'price'\n# Mail\nmodule Shop\n  class Cart\n    def a = Tax::RATE\n  end\nend\n",
    'lib/shop/price.rb': "require File.expand_path('../json', __FILE__)\n",
    'spec/cart_spec.rb': "require 'shop'\ndescribe Shop::Cart do\nend\n",
    'spec/tax_spec.rb': "require 'shop/tax'\ndescribe Shop::Tax do\nend\n",
    'spec/mail_spec.rb': "require 'shop'\ndescribe Shop::Mail do\nend\n",
  }

  test('a constant is that of the nearest module, and a library is not a file beside', async () => {
    expect(await importsOf(shop, 'lib/shop/cart.rb')).toEqual(['lib/shop/price.rb', 'lib/shop/tax.rb'])
    expect(await importsOf(shop, 'lib/shop/price.rb')).toEqual(['lib/shop/json.rb'])
  })

  test.each([
    ['edited', 'module Shop\n  class Tax\n    RATE = 2\n  end\nend\n'],
    ['renamed', 'module Shop\n  class Duty; end\nend\n'],
    ['deleted', undefined],
  ])('an autoloaded class that is %s selects its users alone', async (_, text) => {
    expect(await testsAfter(shop, 'lib/shop/tax.rb', text)).toEqual(['spec/cart_spec.rb', 'spec/tax_spec.rb'])
  })

  test('Rails reaches a model by an association, and all code by a request', async () => {
    const app = {
      Gemfile: "gem 'rails'\n",
      'config/application.rb': '\n',
      'bin/rails': '#!/usr/bin/env ruby\n',
      'app/models/user.rb': 'class User < ApplicationRecord\n  has_many :line_items\nend\n',
      'app/models/line_item.rb': 'class LineItem < ApplicationRecord\nend\n',
      'app/models/shelf.rb': 'class Shelf < ApplicationRecord\nend\n',
      'test/models/user_test.rb': "class UserTest < Base\n  test('a') { users(:one) }\nend\n",
      'test/models/shelf_test.rb': "class ShelfTest < Base\n  test('a') { Shelf.new }\nend\n",
      'test/controllers/pay_test.rb': "class PayTest < Base\n  test('a') { Shelf.new; get '/pay' }\nend\n",
    }
    const receipt = await repository(app).tests({ paths: ['app/models/line_item.rb'] })

    expect(selected(receipt)).toEqual(['test/controllers/pay_test.rb', 'test/models/user_test.rb'])
    expect(receipt.data.commands).toEqual(['bin/rails test test/models/user_test.rb test/controllers/pay_test.rb'])
  })

  test('a gem does not depend on one that is built on it, for naming its constant', async () => {
    const gem = (name, more = '') => `Gem::Specification.new { |s|\n  s.name = '${name}'\n  ${more}\n}\n`
    const gems = {
      'core/core.gemspec': gem('core'),
      'core/lib/core.rb': 'module Core\n  def self.log = defined?(Web) && Web::Log.new\nend\n',
      'core/test/core_test.rb': "require 'core'\n",
      'web/web.gemspec': gem('web', "s.add_dependency 'core'"),
      'web/lib/web.rb': "require 'core'\n",
      'web/lib/web/log.rb': 'class Web::Log\nend\n',
      'web/test/web_test.rb': "require 'web'\n",
      'web/test/log_test.rb': 'Web::Log\n',
    }

    expect(await testsAfter(gems, 'web/lib/web/log.rb', 'class Web::Log; end\n')).toEqual([
      'web/test/log_test.rb',
      'web/test/web_test.rb',
    ])
  })
})

describe('PHP', () => {
  const shop = {
    'composer.json': { autoload: { 'psr-4': { 'Shop\\': 'src/' } }, 'require-dev': { 'phpunit/phpunit': '^11' } },
    'src/Cart.php': `<?php
namespace Shop;
use Shop\\Money\\{Price as Cost};
require_once __DIR__ . '/legacy.inc';
class Cart {
  function a() { Tax::rate(); $this->mail(); rounded(); return 'Shop\\\\Sms'; } // Mail
}
`,
    'src/Money/Price.php': '<?php\nnamespace Shop\\Money;\nclass Price {}\n',
    'src/Money/Tax.php': '<?php\nnamespace Shop\\Money;\nclass Tax {}\n',
    'src/Tax.php': '<?php\nnamespace Shop;\nclass Tax {}\n',
    'src/Mail.php': '<?php\nnamespace Shop;\nclass Mail {}\nfunction mail() {}\n',
    'src/Sms.php': '<?php\nnamespace Shop;\nclass Sms {}\n',
    'src/legacy.inc': '<?php\n',
    'src/math.module': '<?php\nfunction rounded() {}\n',
    'tests/CartTest.php': '<?php\nclass CartTest { function testA() { new Shop\\Cart(); } }\n',
    'tests/MailTest.php': '<?php\nclass MailTest { function testA() { new Shop\\Mail(); } }\n',
    'tests/BaseTest.php': '<?php\nabstract class BaseTest { function testA() { new Shop\\Cart(); } }\n',
  }

  test('names lead to classes and functions, in any file that starts as PHP', async () => {
    expect(await importsOf(shop, 'src/Cart.php')).toEqual([
      'src/Money/Price.php',
      'src/Sms.php',
      'src/Tax.php',
      'src/legacy.inc',
      'src/math.module',
    ])
  })

  test('a test is known beside an interface, by what it says that it covers, and not among fixtures', async () => {
    const tests = {
      'tests/AboutTest.php': '<?php\n/** @covers \\Shop\\Mail::send */\nclass AboutTest extends Base {}\n',
      'tests/BesideTest.php': '<?php\nclass BesideTest { function testA() { new Shop\\Mail(); } }\ninterface Stub {}\n',
      'tests/QuotingTest.php':
        "<?php\nclass QuotingTest {\n  function testA() { new Shop\\Mail('\nabstract class A {}\n'); }\n}\n",
    }
    const files = { ...shop, ...tests, 'tests/Fixtures/mail.test': '--TEST--\n' }

    expect(await testsAfter(files, 'src/Mail.php', `${shop['src/Mail.php']}// Edited.\n`)).toEqual(
      [...Object.keys(tests), 'tests/MailTest.php'].sort(),
    )
  })

  test('a deleted class is found by PSR-4', async () => {
    expect(await testsAfter(shop, 'src/Tax.php')).toEqual(['tests/CartTest.php'])
  })

  test.each([
    [{ 'phpunit/phpunit': '^11' }, ['vendor/bin/phpunit tests/CartTest.php tests/MailTest.php']],
    [{ 'pestphp/pest': '^3.0' }, ['vendor/bin/pest tests/CartTest.php tests/MailTest.php']],
    [
      { 'phpunit/phpunit': '^9 || ^11' },
      ['vendor/bin/phpunit tests/CartTest.php', 'vendor/bin/phpunit tests/MailTest.php'],
    ],
  ])('with %j, no path is lost', async (required, commands) => {
    const project = repository({ ...shop, 'composer.json': { 'require-dev': required } })

    expect((await project.tests({ paths: ['tests/CartTest.php', 'tests/MailTest.php'] })).data.commands).toEqual(
      commands,
    )
  })
})

test('a C# project has the references and the namespaces of the files that it imports', async () => {
  const project = (imported) => `<Project Sdk="Microsoft.NET.Sdk"><Import Project="${imported}" /></Project>`
  const cart = 'class Cart\n{\n    Price price;\n}\n'
  const files = {
    'build/Shared.props':
      '<Project><ItemGroup><ProjectReference Include="$(MSBuildThisFileDirectory)..\\Money\\Money.csproj" /><Using Include="Money" /></ItemGroup></Project>',
    'Money/Money.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
    'Money/Price.cs': 'namespace Money;\npublic class Price { }\n',
    'A/A.csproj': project('..\\build\\Shared.props'),
    'B/B.csproj': project('$(RepoRoot)build/Shared.props'),
    'src/Directory.Build.props': project('../build/Shared.props'),
    'src/C/Directory.Build.props': project(
      '$([MSBuild]::GetPathOfFileAbove($(MSBuildThisFile), $(MSBuildThisFileDirectory)..))',
    ),
    'src/C/C.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
    'D/D.csproj': project('D.csproj'),
    ...Object.fromEntries(['A', 'B', 'src/C', 'D'].map((folder) => [`${folder}/Cart.cs`, cart])),
  }

  expect(await affectedBy(files, 'Money/Price.cs')).toEqual(['A/Cart.cs', 'B/Cart.cs', 'src/C/Cart.cs'])
})

test('C# finds types by namespace, with partial classes, attributes and extension methods', async () => {
  const files = {
    'Shop/Shop.csproj':
      '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><Using Include="Shop.Money" /></ItemGroup></Project>',
    'Shop/Cart.cs':
      'using Shop.Text;\nnamespace Shop.Sales;\n[Cached]\npartial class Cart\n{\n    Price A() => "Mail".Shout();\n}\n',
    'Shop/Cart.Rules.cs': 'namespace Shop.Sales;\npartial class Cart { }\n',
    'Shop/Price.cs': 'namespace Shop.Money;\nclass Price { }\n',
    'Shop/OtherPrice.cs': 'namespace Other;\nclass Price { }\n',
    'Shop/Cached.cs': 'namespace Shop\n{\n    class CachedAttribute { }\n}\n',
    'Shop/Words.cs':
      'namespace Shop.Text;\nstatic class Words\n{\n    public static string Shout(this string text) => text;\n}\n',
    'Shop/Mail.cs': 'namespace Shop.Text;\nclass Mail { }\n',
  }

  expect(await importsOf(files, 'Shop/Cart.cs')).toEqual([
    'Shop/Cached.cs',
    'Shop/Cart.Rules.cs',
    'Shop/Price.cs',
    'Shop/Words.cs',
  ])
})

test('Elixir expands aliases, and reaches an implementation through its struct', async () => {
  const module = (name, body = '') => `defmodule ${name} do\n${body}end\n`
  const files = {
    'mix.exs': module('Shop.MixProject', '  def project, do: [app: :shop]\n'),
    'lib/cart.ex': module(
      'Shop.Cart',
      '  alias Shop.{\n    Price,\n    Tax\n  }\n  # Shop.Mail\n  def a, do: {Price.Net.a(), __MODULE__.Line}\n',
    ),
    'lib/price.ex': module('Shop.Price'),
    'lib/net.ex': module('Shop.Price.Net'),
    'lib/tax.ex': module('Shop.Tax'),
    'lib/line.ex': module('Shop.Cart.Line'),
    'lib/mail.ex': module('Shop.Mail'),
    'lib/show.ex': 'defimpl Inspect, for: Shop.Tax do\nend\n',
    'test/cart_test.exs': module('CartTest', '  doctest Shop.Cart\n'),
    'test/mail_test.exs': module('MailTest', '  doctest Shop.Mail\n'),
  }

  expect(await importsOf(files, 'lib/cart.ex')).toEqual(['lib/line.ex', 'lib/net.ex', 'lib/price.ex', 'lib/tax.ex'])
  expect(selected(await repository(files).tests({ paths: ['lib/show.ex'] }))).toEqual(['test/cart_test.exs'])
})

describe('C and C++', () => {
  const files = {
    Makefile: 'test: all\n\t./run\n',
    'include/shop/cart.h': '#include <time.h>\nint cart_total(void);\nclass Cart {\n  void add();\n};\n',
    'src/util/time.h': '\n',
    'src/total.c': 'int cart_total(void) { return 1; }\n',
    'src/add.cpp': '#include "shop/cart.h"\nvoid Cart::add() {}\n',
    'src/mail.c': 'static int cart_total(void) { return 2; }\nint mail(void) { return 1; }\n',
    'tests/cart_test.cpp': '#include <shop/cart.h>\nint main() { return cart_total(); }\n',
    'tests/mail_test.c': 'int mail(void);\nint main() { return mail(); }\n',
    'tests/unity/test_own.c': 'int main() { assert(1); }\n',
  }

  test.each([
    ['src/total.c', 'tests/cart_test.cpp'],
    ['src/add.cpp', 'tests/cart_test.cpp'],
    ['src/mail.c', 'tests/mail_test.c'],
  ])('%s is reached through what declares its functions', async (path, wanted) => {
    const receipt = await repository(files).tests({ paths: [path] })

    expect([selected(receipt), receipt.data.commands]).toEqual([[wanted], ['make test']])
  })

  test("a system's header is not a file of that name", async () => {
    expect(await importsOf(files, 'include/shop/cart.h')).toEqual([])
  })

  test('an amalgamated copy comes after its source, and depends on it', async () => {
    const header = 'class PriceList {\n  int total() { return 1; }\n};\n'
    const library = {
      'include/a/prices.hpp': header,
      'include/a/mail.hpp': 'class Mail {};\n',
      'single_include/a.hpp': header,
    }

    expect((await repository(library).context('PriceList')).data.items[0].path).toBe('include/a/prices.hpp')
    expect(await affectedBy(library, 'include/a/prices.hpp')).toEqual(['single_include/a.hpp'])
    expect(await affectedBy(library, 'include/a/mail.hpp')).toEqual([])
  })
})

test('Dart follows parts and each file of a conditional import, and Flutter has its own runner', async () => {
  const files = {
    'pubspec.yaml': 'name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n',
    'lib/cart.dart':
      "import 'dart:io';\nimport 'stub.dart'\n    if (dart.library.html) 'package:shop/web.dart';\npart 'cart_rules.dart';\n",
    'lib/cart_rules.dart': "part of 'cart.dart';\n",
    'lib/stub.dart': '\n',
    'lib/web.dart': '\n',
    'test/cart_test.dart': "import 'package:shop/cart.dart';\n",
    'test/stub_test.dart': "import 'package:shop/stub.dart';\n",
  }

  expect(await importsOf(files, 'lib/cart.dart')).toEqual(['lib/cart_rules.dart', 'lib/stub.dart', 'lib/web.dart'])
  expect((await repository(files).tests({ paths: ['lib/cart_rules.dart'] })).data.commands).toEqual([
    'flutter test test/cart_test.dart',
  ])
})

test.each([
  [
    'a partial of Sass',
    'styles/_tokens.scss',
    { 'styles/app.scss': "@use 'sass:math';\n@use 'tokens' with ($a: 'b');\n" },
  ],
  ["a folder's index", 'styles/theme/_index.scss', { 'styles/app.scss': "@forward 'theme';\n" }],
  ['Less', 'styles/base.less', { 'styles/app.less': '@import (reference) "base";\n' }],
  ['CSS', 'base.css', { 'web/app.css': '@import url(../base.css);\n' }],
  ['a schema', 'proto/shop/money.proto', { 'proto/shop/cart.proto': 'import "shop/money.proto";\n' }],
  ['generated code', 'proto/cart.proto', { 'gen/cart_pb2.py': '\n', 'gen/cart.pb.go': 'package gen\n' }],
  [
    'a module of Terraform',
    'queue/vars.tf',
    { 'prod/main.tf': 'module "a" {\n  source = "../queue"\n}\n', 'queue/main.tf': '\n' },
  ],
  ['a Makefile', 'mk/rules.mk', { Makefile: 'include $(ROOT)/mk/rules.mk\n' }],
  ['a component of Astro', 'src/price.ts', { 'src/Cart.astro': "---\nimport { a } from './price'\n---\n<p>{a}</p>\n" }],
  ['a script without an extension', 'shop/price.py', { 'bin/till': '#!/usr/bin/env python3\nimport shop.price\n' }],
  [
    'a script of another extension',
    'lib/price.rb',
    { 'www/till.cgi': "#!/usr/bin/ruby -w\nrequire_relative '../lib/price'\n" },
  ],
])('a change to %s reaches what uses it', async (_, path, users) => {
  expect(await affectedBy({ [path]: '\n', 'other/main.tf': '\n', 'other/a.scss': '\n', ...users }, path)).toEqual(
    Object.keys(users).sort(),
  )
})

test('SQL and GraphQL use what another file defines, without an import', async () => {
  const files = {
    'tables.sql': 'CREATE TABLE ops.Parcel (id int);\n',
    'report.sql': 'select * from [ops].[parcel];\n',
    'note.sql': '-- from parcel\nselect 1;\n',
    'brief.graphql': 'fragment Brief on Parcel { id }\n',
    'page.graphql': 'query Page { parcel { ...Brief } }\n',
  }

  expect([await affectedBy(files, 'tables.sql'), await affectedBy(files, 'brief.graphql')]).toEqual([
    ['report.sql'],
    ['page.graphql'],
  ])
})
