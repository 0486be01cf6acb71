import { rmSync } from 'node:fs'
import { rollup } from 'rollup'
import { dts } from 'rollup-plugin-dts'

// Keeps only the types that the library's entry needs. The others name packages that its users do not have.
const bundle = await rollup({
  input: 'dist/types/index.d.ts',
  treeshake: { moduleSideEffects: false },
  plugins: [dts()],
})
await bundle.write({ file: 'dist/index.d.ts' })
rmSync('dist/types', { recursive: true })
