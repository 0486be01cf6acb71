import * as z from 'zod/mini'
import manifest from '../../../package.json' with { type: 'json' }
import { isRequired, optionsOf, spellingOf } from '../../commands/shared/options.js'
import { packCommand } from './pack-command.js'
import {
  failureResponse,
  healthResponse,
  packRequest,
  packResponse,
  readRequest,
  readResponse,
  ROUTES,
} from './shapes.js'

const FAILURES = {
  400: 'A field is wrong; the message names it',
  401: 'The bearer token is missing or wrong',
  403: 'A foreign Origin or Host, or a file that is never read',
  404: 'No such repository, or nothing at that ref',
  413: 'The body is over 1 MB',
  422: "The repository's config is invalid",
}

/** Made from the schemas that check the requests and type the responses. */
export function openApiDocument(needsToken: boolean): object {
  const schemas = { Pack: packResponse, Reading: readResponse, Health: healthResponse, Failure: failureResponse }
  const answer = (description: string, name: keyof typeof schemas): object => ({
    description,
    content: { 'application/json': { schema: { $ref: `#/components/schemas/${name}` } } },
  })
  const responses = (name: keyof typeof schemas, failures: (keyof typeof FAILURES)[]): object => ({
    200: answer('The answer', name),
    ...Object.fromEntries(
      [...failures, ...(needsToken ? [401 as const] : [])].map((status) => [
        status,
        answer(FAILURES[status], 'Failure'),
      ]),
    ),
  })
  const properties = Object.fromEntries(
    fieldsOf(packRequest).map(({ name, description, schema: { default: usual, ...schema } }) => [
      name,
      { description, default: usual, anyOf: [schema, { type: 'null' }] },
    ]),
  )
  const body = { type: 'object', properties, additionalProperties: false }
  return {
    openapi: '3.1.0',
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    servers: [{ url: '/' }],
    security: needsToken ? [{ bearer: [] }] : [],
    paths: {
      [ROUTES.pack]: {
        post: {
          operationId: 'contextPack',
          summary: packCommand.summary,
          requestBody: { required: true, content: { 'application/json': { schema: body } } },
          responses: responses('Pack', [400, 403, 404, 413, 422]),
        },
      },
      [ROUTES.read]: {
        get: {
          operationId: 'read',
          summary: 'The text that a ref points to',
          parameters: fieldsOf(readRequest).map((field) => ({ ...field, in: 'query' })),
          responses: responses('Reading', [400, 403, 404, 422]),
        },
      },
      [ROUTES.health]: {
        get: {
          operationId: 'health',
          summary: 'The version and the repositories',
          responses: responses('Health', [403]),
        },
      },
    },
    components: {
      schemas: Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, jsonSchemaOf(schema)])),
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  }
}

type JsonSchema = z.core.JSONSchema.BaseSchema

function fieldsOf(
  request: z.ZodMiniObject,
): { name: string; description: string; required: boolean; schema: JsonSchema }[] {
  return optionsOf(request).map(([name, field]) => ({
    name,
    description: spellingOf(field).description,
    required: isRequired(field),
    schema: jsonSchemaOf(field),
  }))
}

/** As input, objects stay open: a response may gain fields. */
function jsonSchemaOf(schema: z.ZodMiniType): JsonSchema {
  return { ...z.toJSONSchema(schema, { io: 'input' }), $schema: undefined }
}
