import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { expect } from 'vitest'
import { jsonLine } from '../../src/output/receipt.js'

const ajv = new Ajv({ allErrors: true })
const validators = new Map()

/** What a value violates in one of the published schemas. */
export function violations(schemaName, value) {
  if (!validators.has(schemaName)) {
    const file = new URL(`../../schema/${schemaName}.json`, import.meta.url)
    validators.set(schemaName, ajv.compile(JSON.parse(readFileSync(file, 'utf8'))))
  }
  const validate = validators.get(schemaName)
  return validate(value) ? [] : validate.errors
}

/** Every receipt that a test gets passes through here, so each test also checks what all receipts promise. */
export function checked(receipt) {
  expect(receipt.error?.code, receipt.error?.message).not.toBe('internal')
  expect(violations(`receipt-${receipt.command.replaceAll(' ', '-') || 'failure'}`, receipt)).toEqual([])
  expect(receipt.estimatedTokens).toBe(Math.ceil(Buffer.byteLength(jsonLine(receipt)) / 4))
  expect(stringsIn(receipt).filter((text) => !text.isWellFormed())).toEqual([])
  return receipt
}

function stringsIn(value) {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

/** The files of a `context` or `search` receipt, in order. */
export function pathsOf(receipt) {
  expect(receipt.error).toBeUndefined()
  return (receipt.data.items ?? receipt.data.files).map(({ path }) => path)
}

export function itemOf(receipt, path) {
  expect(pathsOf(receipt)).toContain(path)
  return receipt.data.items.find((item) => item.path === path)
}

/** All the source that a `context` receipt shows of one file. */
export function shownOf(receipt, path) {
  return itemOf(receipt, path)
    .windows.map(({ text }) => text)
    .join('\n')
}

/** The hits of a `search` receipt, as `path:line`. */
export function placesOf(receipt) {
  expect(receipt.error).toBeUndefined()
  return receipt.data.files.flatMap(({ path, hits }) => hits.map(({ line }) => `${path}:${line}`))
}

/** The paths of an `index` receipt that are left out, by reason. */
export function leftOutOf(receipt) {
  return Object.fromEntries(receipt.data.leftOut.map(({ reason, paths }) => [reason, paths]))
}
