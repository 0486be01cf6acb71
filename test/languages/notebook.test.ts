import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

const NOTEBOOK = `
  {
   "cells": [
    {
     "cell_type": "markdown",
     "source": [
      "def prose(): pass"
     ]
    },
    {
     "source": [
      "import math\\n",
      "def area(r):\\n",
      "    return \\"big\\""
     ],

     "cell_type": "code"
    }
   ]
  }
`

test('scans code cells and keeps their line numbers', () => {
  expect(definitionsOf('a.ipynb', NOTEBOOK)).toEqual(['function area 12-13'])
})

test('marks the JSON as scaffolding', () => {
  expect(lineKindsOf('a.ipynb', NOTEBOOK)).toBe('sssss#ssssiccs ssss')
})
