import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds members under a namespace', () => {
  const source = `
    using System;
    namespace Shop
    {
        [Serializable]
        public sealed class Till
        {
            const string Path = @"c:\\""{";
            public int Total { get; set; }
    #if DEBUG
            public async Task<int> Open<T>(T key)
                where T : class
            {
                using var door = Unlock();
                return 0;
            }
    #endif
            (int, int) Pair() => (1, 2);
        }
        public record Sale(int Price);
    }
  `
  expect(definitionsOf('a.cs', source)).toEqual([
    'type Till 4:5-18',
    '  value Till.Path 7-7',
    '  value Till.Total 8-8',
    '  method Till.Open 10-15',
    '  method Till.Pair 17-17',
    'type Sale 19-19',
  ])
})
