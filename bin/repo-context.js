#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader costs a tenth of a query.
const { launch } = require('../dist/launch.cjs')

launch(`${__dirname}/../dist/cli.cjs`, process.argv.slice(2))
