import { parseJsonDocument, type JsonPath } from '../../../../repo/config/json-document.js'
import { JsonEditor } from '../../../../repo/config/json-editor.js'
import { isTable, type Table } from '../../../../util/loose-values.js'
import { malformed } from './part.js'

/** A client's settings file, with comments or without. A blank one is an empty object. */
export function settingsIn(path: string, text: string): Table {
  if (text.trim() === '') return {}
  const { value, syntaxError } = parseJsonDocument(text.replace(/^\ufeff/, ''))
  if (syntaxError) throw malformed(`${path}:${syntaxError.line}`, syntaxError.message)
  return tableIn(path, 'it', value)
}

export function tableIn(path: string, name: string, value: unknown = {}): Table {
  if (isTable(value)) return value
  throw malformed(path, `${name} is not an object`)
}

export function edited(text: string, edit: (editor: JsonEditor) => void): string {
  const editor = new JsonEditor(text.trim() === '' ? '{}\n' : text)
  edit(editor)
  return editor.text
}

/** Removes a value, and each list or object around it that then holds nothing, not even a comment. */
export function pruned(text: string, at: JsonPath): string {
  const rest = edited(text, (editor) => {
    editor.remove(at)
    for (let outer = at.slice(0, -1); outer.length > 0 && editor.isBare(outer); outer = outer.slice(0, -1))
      editor.remove(outer)
  })
  return rest.trim() === '{}' ? '' : rest
}
