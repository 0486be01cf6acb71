import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts', 'test/support/isolate.ts'],
    // Tests start real processes, so this only ends a hang. It is no claim about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No test mocks a module, and loading the source once saves a process for each file.
    isolate: false,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    unstubEnvs: true,
  },
})
