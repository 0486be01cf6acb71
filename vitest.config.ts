import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts', 'test/support/isolate.ts'],
    // Tests start real processes, so this only ends a hang. It is no claim about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    unstubEnvs: true,
  },
})
