export function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>()
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value
}
