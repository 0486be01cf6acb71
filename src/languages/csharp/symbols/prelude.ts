/** Methods that differ only in name. */
const each = (result: string, names: string, parameters = 'params object[] any'): string =>
  names
    .split(' ')
    .map((name) => `${result} ${name}(${parameters});`)
    .join(' ')

const kinds = (names: string, variables: string, base: string): string =>
  names
    .split(' ')
    .map((name) => `interface ${name}${variables} : ${base} {}`)
    .join('\n')

/** `Func` and `Action` have their count of type arguments in their names, which tells them apart. */
export const PRELUDE = `
interface Action1<T> { void Invoke(T value); }
interface Action2<T, U> { void Invoke(T one, U other); }
interface Func1<R> { R Invoke(); }
interface Func2<T, R> { R Invoke(T value); }
interface Func3<T, U, R> { R Invoke(T one, U other); }
interface Task<T> { T __awaited { get; } T Result { get; } Task<T> ConfigureAwait(bool value); }
${kinds('ValueTask', '<T>', 'Task<T>')}
interface Lazy<T> { T Value { get; } }
interface KeyValuePair<K, V> { K Key { get; } V Value { get; } }
interface IEnumerable<T> {
  T __item { get; } T __at { get; }
  ${each('T', 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault Find', 'Func2<T, bool> f = null')}
  ${each('bool', 'Any All', 'Func2<T, bool> f = null')} void ForEach(Action1<T> f);
  ${each('IEnumerable<T>', 'Where TakeWhile OrderBy OrderByDescending ThenBy', 'Func2<T, object> f')}
  ${each('IEnumerable<T>', 'Skip Take Distinct Concat')} ${each('List<T>', 'ToList')} ${each('Array<T>', 'ToArray')}
  IEnumerable<R> Select<R>(Func2<T, R> f); IEnumerable<R> SelectMany<R>(Func2<T, IEnumerable<R>> f); IEnumerable<R> OfType<R>();
}
${kinds('Array List IList ICollection IReadOnlyList IReadOnlyCollection HashSet ISet IQueryable IAsyncEnumerable ImmutableArray Span ReadOnlySpan', '<T>', 'IEnumerable<T>')}
interface IDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { V __at { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } }
${kinds('Dictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary', '<K, V>', 'IDictionary<K, V>')}
`
