import type { Requirement } from './types.js'

const namesIn = (list: string): Set<string> => new Set(list.split(/\s+/))

/** What tells a newcomer the kind of project, by the names that it is required under. */
const FRAMEWORKS =
  namesIn(`react vue svelte solid-js @angular/core next nuxt astro electron react-native express fastify
  koa hono @nestjs/core django flask fastapi sqlalchemy numpy pandas torch tokio axum actix-web bevy
  github.com/gin-gonic/gin github.com/spf13/cobra google.golang.org/grpc spring-boot netty-all`)
const DEVELOPMENT_TOOLS = namesIn(`vite webpack vitest jest mocha ava qunit @playwright/test cypress pytest junit
  junit-jupiter junit-jupiter-api testng`)

/** A framework that only the tests need says nothing about the product. */
export function toolsAmong(requirements: readonly Requirement[]): string[] {
  const names = requirements.flatMap(({ name: written, dev }) => {
    const name = written.toLowerCase()
    return DEVELOPMENT_TOOLS.has(name) || (!dev && FRAMEWORKS.has(name)) ? [name] : []
  })
  return [...new Set(names)]
}
