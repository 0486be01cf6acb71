/** What each command that can show a file prints about it, when asked for `word`. The file is in the last commit. */
export async function everythingPrinted(project, path, word) {
  const requests = [
    ['context', { task: word, budget: 8000 }],
    ['context', { task: word, level: 0 }],
    ['context', { task: word, strategy: 'exact', budget: 8000 }],
    ['context', { focus: path, budget: 8000 }],
    ['context', { stage: 'review', budget: 8000 }],
    ['search', { text: word }],
    ['search', { text: '.', regex: true, limit: 1000, budget: 50_000 }],
    ['where', { concept: word }],
    ['refs', { symbol: word, depth: 2 }],
    ['refs', { symbol: `${path}:1`, callees: true }],
    ['trace', { from: word, to: `${path}:1` }],
    ['inspect file', { path }],
    ['impact', { commit: 'HEAD' }],
    ['test affected', { commit: 'HEAD' }],
    ['orient', {}],
    ['brief', { focus: [path, word] }],
    ['recall', { task: word, level: 0 }],
    ['why', { subject: word }],
    ['why', { subject: `${path}:1` }],
    ['read', { ref: path, level: 0 }],
    ['read', { ref: path, level: 2 }],
    ['read', { ref: 'git:HEAD', level: 2 }],
  ]
  const outputs = []
  for (const [name, input] of requests) outputs.push((await project.print(name, input)).output)
  return outputs.join('\n')
}
