/** Frameworks and test runners that tell a newcomer what kind of project this is, by the name that they are required under. */
const WELL_KNOWN = new Set(
  `react vue svelte solid-js @angular/core next nuxt astro electron react-native express fastify koa hono @nestjs/core
  vite webpack vitest jest mocha ava qunit @playwright/test cypress
  django flask fastapi sqlalchemy numpy pandas torch pytest
  tokio axum actix-web bevy
  github.com/gin-gonic/gin github.com/spf13/cobra google.golang.org/grpc google.golang.org/protobuf
  spring-boot spring-boot-starter spring-boot-starter-web netty-all junit junit-jupiter junit-jupiter-api testng`.split(
    /\s+/,
  ),
)

export function toolsAmong(names: readonly string[]): string[] {
  return [...new Set(names.map((name) => name.toLowerCase()))].filter((name) => WELL_KNOWN.has(name))
}
