import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

test.each(['a.vue', 'a.svelte'])('reads the script block of %s', (path) => {
  const source = `
    <script
      lang="ts">
      import Row from './Row'
      function toggle() {}
    </script>
    <p>
      function hidden() {}
    </p>
  `
  expect(definitionsOf(path, source)).toEqual(['function toggle 4-4'])
})

test('counts markup as code', () => {
  const source = `
    <template>it's</template>

    <script>
    import Row from './Row'
    </script>
  `
  expect(lineKindsOf('a.vue', source)).toBe('c cic')
})
