// Vitest loads this before each test file of a recorded run, and before the project's own setup files.
import { beforeAll, expect } from 'vitest'
import { Tracer } from './tracer.js'

const end = Tracer.ofThread().begin(expect.getState().testPath!)

// What this hook returns runs after all `afterAll` hooks.
beforeAll(() => end)
