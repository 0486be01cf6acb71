import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('SQL has tables with their columns, and routines whatever ends them', () => {
  expect(
    definitionsOf(
      'a.sql',
      `
      -- Parcels.
      CREATE TABLE IF NOT EXISTS public."Parcel" (
        id int PRIMARY KEY, price numeric(8, 2),
        CONSTRAINT positive CHECK (price > 0)
      );
      create unique index by_price on "Parcel" (price);
      ALTER TABLE parcel ADD COLUMN closed boolean;
      CREATE OR REPLACE FUNCTION close_parcel(id int) RETURNS void AS $body$
      BEGIN
        CREATE TEMP TABLE scratch (a int);
      END;
      $body$ LANGUAGE plpgsql;
      SELECT 'CREATE TABLE quoted (a int)';
      DELIMITER //
      CREATE DEFINER=\`root\`@\`localhost\` PROCEDURE \`reopen\`()
      BEGIN
        IF 1 THEN SELECT 1; END IF;
      END //
      DELIMITER ;
      -- name: ListParcels :many
      SELECT * FROM parcel;
      `,
    ),
  ).toEqual([
    'type public.Parcel 1:2-5',
    '  value public.Parcel.id 3-3',
    '  value public.Parcel.price 3-3',
    'value by_price 6-6',
    'extension parcel 7-7',
    '  value parcel.closed 7-7',
    'function close_parcel 8-12',
    'function reopen 15-18',
    'function ListParcels 20-21',
  ])
})

test('a procedure of T-SQL lasts to the end of its batch', () => {
  expect(
    definitionsOf(
      'a.sql',
      `
      CREATE OR ALTER PROC [ops].[Close Parcel] @Id INT AS
        CREATE TABLE #seen (Id INT);
        UPDATE ops.Parcel SET Closed = 1;
      GO
      CREATE VIEW ops.Open AS SELECT 1;
      `,
    ),
  ).toEqual(['function ops.Close Parcel 1-3', 'type ops.Open 5-5'])
})

test('Protocol Buffers', () => {
  expect(
    definitionsOf(
      'a.proto',
      `
      import "money.proto";
      // A parcel.
      message Parcel {
        option deprecated = true;
        map<string, int32> sizes = 1;
        oneof place { string shelf = 2; }
        enum State { OPEN = 0; CLOSED = 1; }
      }
      service Post {
        rpc Send (Parcel) returns (Parcel);
      }
      `,
    ),
  ).toEqual([
    'type Parcel 2:3-8',
    '  value Parcel.sizes 5-5',
    '  value Parcel.shelf 6-6',
    '  type Parcel.State 7-7',
    '    value Parcel.State.OPEN 7-7',
    '    value Parcel.State.CLOSED 7-7',
    'type Post 9-11',
    '  method Post.Send 10-10',
  ])
})

test('GraphQL', () => {
  expect(
    definitionsOf(
      'a.graphql',
      `
      """
      type Described
      """
      type Parcel implements Node {
        type: String
        items(
          first: Int
        ): [Item]
      }
      extend type Query { parcel(id: ID!): Parcel }
      enum State { OPEN CLOSED }
      fragment Brief on Parcel { type }
      `,
    ),
  ).toEqual([
    'type Parcel 1:4-9',
    '  value Parcel.type 5-5',
    '  method Parcel.items 6-8',
    'extension Query 10-10',
    '  method Query.parcel 10-10',
    'type State 11-11',
    '  value State.OPEN 11-11',
    '  value State.CLOSED 11-11',
    'function Brief 12-12',
  ])
})

test('Terraform names each block by its address', () => {
  expect(
    definitionsOf(
      'a.tf',
      `
      variable "days" {
        default = 4
      }
      locals {
        tags = { team = "post" }
      }
      resource "aws_sqs_queue" "dead-letters" {
        policy = <<EOT
      module "quoted" {
      EOT
        dynamic "rule" {}
      }
      data "aws_region" "here" {}
      module "orders" { source = "./queue" }
      `,
    ),
  ).toEqual([
    'value var.days 1-3',
    'value local.tags 5-5',
    'type aws_sqs_queue.dead-letters 7-12',
    'type data.aws_region.here 13-13',
    'type module.orders 14-14',
  ])
})

test('Sass has selectors with their parents filled in, mixins and variables', () => {
  expect(
    definitionsOf(
      'a.scss',
      `
      $brand: teal; $gap: 2px;
      // A card.
      @mixin card($size) { $local: 1; background: url(//a/b.png); }
      .panel,
      #main > .tray:hover {
        --edge: 1px;
        &__title { content: "}"; }
        .icon-#{$name} { top: 0 }
      }
      @media (min-width: 1px) {
        body { margin: 0 }
      }
      @keyframes spin { 50.5% { top: 0 } from { top: 1px } }
      `,
    ),
  ).toEqual([
    'value $brand 1-1',
    'value $gap 1-1',
    'function card 2:3-3',
    'value .panel 4-9',
    '  value .tray 5-9',
    '    value --edge 6-6',
    '    value .tray__title 7-7',
    'heading body 11-11',
    'function spin 13-13',
  ])
})

test('Less, and Sass without braces', () => {
  expect(definitionsOf('a.less', '\n@brand: teal;\n.bordered(@width) {\n  border: @width;\n}\n')).toEqual([
    'value @brand 1-1',
    'function .bordered 2-4',
  ])
  expect(definitionsOf('a.sass', '\n=card\n  color: red\n.panel\n  &-title\n    +card\n')).toEqual([
    'function card 1-2',
    'value .panel 3-5',
    '  value .panel-title 4-5',
  ])
})

test('YAML has its keys, and none in a block of text', () => {
  expect(
    definitionsOf(
      'a.yml',
      `
      "on": { push: { branches: [main] } }
      jobs:
        # Runs it all.
        test:
          steps:
          - run: |
              echo: a
          - a:b
        lint: &lint
          url: http://a
      ---
      other: 1
      `,
    ),
  ).toEqual([
    'key on 1-1',
    '  key on.push 1-1',
    '    key on.push.branches 1-1',
    'key jobs 2-10',
    '  key jobs.test 3:4-8',
    '    key jobs.test.steps 5-8',
    '      key jobs.test.steps.run 6-7',
    '  key jobs.lint 9-10',
    '    key jobs.lint.url 10-10',
    'key other 12-12',
  ])
})

test('JSON, with comments', () => {
  expect(
    definitionsOf('a.json', '\n{\n  // "no": 1\n  "a": { "b": "c: {", "d": [\n    { "e": 1 }\n  ] },\n  f: 2\n}\n'),
  ).toEqual(['key a 3-5', '  key a.b 3-3', '  key a.d 3-5', '    key a.d.e 4-4', 'key f 6-6'])
})

test('TOML', () => {
  expect(
    definitionsOf(
      'a.toml',
      `
      name = '''
      [no]
      '''
      [tool.ruff]
      select = [
        ["E"],
      ]
      [tool.ruff."per file"]
      a.b = { c = 1 }
      [[bin]]
      `,
    ),
  ).toEqual([
    'key name 1-3',
    'key tool.ruff 4-9',
    '  key tool.ruff.select 5-7',
    '  key tool.ruff.per file 8-9',
    '    key tool.ruff.per file.a.b 9-9',
    '      key tool.ruff.per file.a.b.c 9-9',
    'key bin 10-10',
  ])
})

test('a Makefile has targets and variables', () => {
  const lines = [
    'CC := gcc',
    '.PHONY: test',
    '# Runs it.',
    'test check: all',
    '\techo a: b',
    'test: X = 1',
    'define run',
    'no: rule',
    'endef',
  ]
  expect(definitionsOf('Makefile', `\n${lines.join('\n')}\n`)).toEqual([
    'value CC 1-1',
    'function test 3:4-5',
    '  function check 4-5',
    'value run 7-9',
  ])
})
