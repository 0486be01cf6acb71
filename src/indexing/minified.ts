const BUNDLED = /\.(?:[cm]?js|css|json|map|svg|html?|xml)$/i

/** Text that a program wrote on a few huge lines, which no window could show. */
export function isMinified(path: string, text: string): boolean {
  const [smallest, longestAverage] = BUNDLED.test(path) ? [4000, 400] : [200_000, 5000]
  if (text.length < smallest) return false
  let lines = 1
  for (let at = text.indexOf('\n'); at >= 0 && text.length / lines > longestAverage; at = text.indexOf('\n', at + 1))
    lines++
  return text.length / lines > longestAverage
}
