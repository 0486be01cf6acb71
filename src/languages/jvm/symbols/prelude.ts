/** Methods that differ only in name. */
const each = (result: string, names: string, parameters = 'Object... any'): string =>
  names
    .split(' ')
    .map((name) => `${result} ${name}(${parameters});`)
    .join(' ')

/** Types that add nothing that matters here to the one that they extend. */
const kinds = (names: string, variables: string, base: string): string =>
  names
    .split(' ')
    .map((name) => `interface ${name}${variables} extends ${base}${variables} {}`)
    .join('\n')

export const PRELUDE = `
class Object { String toString(); int hashCode(); boolean equals(Object other); Class<?> getClass(); }
interface CharSequence { int length(); char charAt(int at); }
class String implements CharSequence, Comparable<String>, Serializable {
  ${each('String', 'substring trim strip replace replaceAll toLowerCase toUpperCase concat intern format valueOf join repeat')}
  ${each('boolean', 'isEmpty startsWith endsWith contains matches equalsIgnoreCase')} ${each('int', 'indexOf lastIndexOf')}
  String[] split(Object... any); byte[] getBytes(Object... any); char[] toCharArray();
}
class StringBuilder implements CharSequence, Appendable { StringBuilder append(Object... any); }
${['Integer', 'Long', 'Short', 'Byte', 'Double', 'Float'].map((name) => `class ${name} extends Number implements Comparable<${name}> { ${name === 'Integer' ? 'int' : name.toLowerCase()} MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; ${name} valueOf(Object... any); String toString(Object... any); }`).join('\n')}
class Boolean implements Serializable { Boolean TRUE, FALSE; Boolean valueOf(Object value); }
class Character implements Serializable { Character valueOf(char value); }
class Array<T> { T __item; int length; Iterator<T> iterator(); T[] clone(); }
class Class<T> implements Type { T cast(Object value); T newInstance(); ${each('String', 'getName getSimpleName')} }
interface Enum<E> extends Comparable<E> { E[] values(); E valueOf(String name); String name(); int ordinal(); }
interface Comparable<T> { int compareTo(T other); }
interface Comparator<T> { int compare(T one, T other); }
interface Runnable { void run(); }
interface Supplier<T> { T get(); }
interface Callable<T> { T call(); }
interface Consumer<T> { void accept(T value); }
interface Predicate<T> { boolean test(T value); }
interface Function<T, R> { R apply(T value); }
interface UnaryOperator<T> { T apply(T value); }
interface BiConsumer<T, U> { void accept(T one, U other); }
interface BiFunction<T, U, R> { R apply(T one, U other); }
interface Iterator<T> { T next(); boolean hasNext(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> f) {} }
interface Collection<T> extends Iterable<T> {
  int size(); boolean isEmpty(); Stream<T> stream(); Stream<T> parallelStream(); boolean removeIf(Predicate<T> f); boolean add(T item);
}
interface List<T> extends Collection<T> { ${each('T', 'get remove getFirst getLast')} List<T> subList(int from, int to); void sort(Comparator<T> by); <U> List<U> of(U... items); }
interface Set<T> extends Collection<T> { <U> Set<U> of(U... items); }
interface Queue<T> extends Collection<T> { ${each('T', 'peek poll pop remove take getFirst getLast peekFirst peekLast pollFirst pollLast removeFirst removeLast')} }
interface LinkedList<T> extends List<T>, Deque<T> {}
interface Stack<T> extends List<T> { T peek(); T pop(); }
${kinds('ArrayList Vector CopyOnWriteArrayList', '<T>', 'List')}
${kinds('HashSet LinkedHashSet TreeSet SortedSet EnumSet', '<T>', 'Set')}
${kinds('Deque ArrayDeque PriorityQueue BlockingQueue', '<T>', 'Queue')}
${kinds('ListIterator', '<T>', 'Iterator')}
interface Map<K, V> {
  interface Entry<A, B> { A getKey(); B getValue(); }
  ${each('V', 'get put remove getOrDefault putIfAbsent')} V computeIfAbsent(K key, Function<K, V> f); void forEach(BiConsumer<K, V> f);
  int size(); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
}
${kinds('HashMap LinkedHashMap TreeMap SortedMap EnumMap IdentityHashMap WeakHashMap ConcurrentMap ConcurrentHashMap', '<K, V>', 'Map')}
interface Stream<T> {
  Stream<T> filter(Predicate<T> f); Stream<T> peek(Consumer<T> f); Stream<T> sorted(Comparator<T>... by); ${each('Stream<T>', 'distinct limit skip')}
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); <U> Stream<U> of(U... items);
  ${each('boolean', 'anyMatch allMatch noneMatch', 'Predicate<T> f')} void forEach(Consumer<T> f);
  ${each('Optional<T>', 'findFirst findAny')} ${each('Optional<T>', 'min max', 'Comparator<T> by')} List<T> toList();
}
class Optional<T> {
  ${each('T', 'get orElse orElseGet orElseThrow')} void ifPresent(Consumer<T> f); Optional<T> filter(Predicate<T> f);
  <R> Optional<R> map(Function<T, R> f); <R> Optional<R> flatMap(Function<T, Optional<R>> f); ${each('<U> Optional<U>', 'of ofNullable', 'U value')}
}
${kinds('ThreadLocal AtomicReference WeakReference SoftReference Future', '<T>', 'Supplier')}
class Objects { <T> T requireNonNull(T value, Object... any); }
class Arrays { <T> List<T> asList(T... items); <T> Stream<T> stream(T[] items); String toString(Object value); }
class Collections { <T> List<T> singletonList(T item); <T> List<T> emptyList(); <T> List<T> unmodifiableList(List<T> items); }
class Mockito { <T> T mock(Class<T> type, Object... any); <T> T spy(T value); <T> T verify(T mock, Object... any); }
`
