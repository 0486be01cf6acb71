import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds containers, generic types and tests', () => {
  const source = `
    const std = @import("std");
    pub const Till = struct {
        total: u32 = 0,
        pub fn open() void {
            const text =
                \\\\fn hidden() {
            ;
        }
    };
    fn List(comptime T: type) type {
        return struct {
            fn add() void {}
        };
    }
    test "opens" {}
  `
  expect(definitionsOf('a.zig', source)).toEqual([
    'type Till 2-9',
    '  value Till.total 3-3',
    '  method Till.open 4-8',
    'function List 10-14',
    '  method List.add 12-12',
    'test opens 15-15',
  ])
})
