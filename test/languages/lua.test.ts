import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds functions with their tables', () => {
  const source = `
    local json = require("json")
    local M = {}
    --[[
    function hidden() end
    ]]
    function M.load(path)
      local text = [[
    end]]
    end
    function M:save() end
    M.clear = function()
    end
    describe("store", function()
      it("loads", function() end)
    end)
  `
  expect(definitionsOf('a.lua', source)).toEqual([
    'value M 2-2',
    'function M.load 3:6-9',
    'method M.save 10-10',
    'function M.clear 11-12',
    'test store 13-15',
    '  test loads 14-14',
  ])
})
