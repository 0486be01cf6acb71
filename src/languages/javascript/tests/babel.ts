// This is built into a file of its own, which is loaded only when a config has to be read.
export { parse } from '@babel/parser'
