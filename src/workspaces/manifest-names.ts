import { baseNameOf } from '../repo/folders.js'
import type { EcosystemId } from './types.js'

export const MANIFEST_NAMES: Record<EcosystemId, readonly string[]> = {
  cargo: ['Cargo.toml'],
  go: ['go.mod', 'go.work'],
  python: ['pyproject.toml', 'setup.cfg', 'setup.py'],
  maven: ['pom.xml'],
  gradle: ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'],
  npm: ['package.json', 'pnpm-workspace.yaml'],
}

const ALL = new Set(Object.values(MANIFEST_NAMES).flat())

/** Installed packages are not ours, even where they are committed. */
export function isManifest(path: string): boolean {
  return ALL.has(baseNameOf(path)) && !`/${path}`.includes('/node_modules/')
}
