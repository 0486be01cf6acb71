/** The functions of a test file that `-run` chooses among. */
export function testFunctionsIn(text: string): string[] {
  return Array.from(text.matchAll(/^func\s+((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\s*\(/gmu), ([, name]) => name!).filter(
    (name) => name !== 'TestMain',
  )
}

export function patternOf(names: readonly string[]): string {
  return `^(${names.join('|')})$`
}
