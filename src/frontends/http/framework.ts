// The build makes this a file of its own, so that no other command pays to load it.
export { getRequestListener } from '@hono/node-server'
export { Hono, type Context } from 'hono'
export { bodyLimit } from 'hono/body-limit'
