import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds functions, variables and bats tests', () => {
  const source = `
    readonly ROOT=/srv
    usage() {
      cat <<-'TEXT'
    hidden() {
    TEXT
      case $# in
        0) echo "\${#ROOT} it's" ;;
      esac
    }
    function db::start
    {
      local port=1
    }
    @test "starts up" {
      run db::start
    }
  `
  expect(definitionsOf('a.bats', source)).toEqual([
    'value ROOT 1-1',
    'function usage 2-9',
    'function db::start 10-13',
    'test starts up 14-16',
  ])
})
