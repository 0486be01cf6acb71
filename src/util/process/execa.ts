// The command line's bundle keeps this apart, so that a command which starts no such program does not read it.
export { execa, type Options, type Result, type ResultPromise } from 'execa'
