// The command line's bundle keeps this apart, so that a command which reads no config does not read it.
export { parse } from '@babel/parser'
