import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

test('scans code cells and keeps their line numbers', () => {
  const source = `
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
  expect(definitionsOf('a.ipynb', source)).toEqual(['function area 12-13'])
})

test('marks the JSON as scaffolding', () => {
  const source = `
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
  expect(lineKindsOf('a.ipynb', source)).toBe('sssss#ssssiccs ssss')
})
