/** Methods that differ only in name. */
const each = (names: string, signature: string): string =>
  names
    .split(' ')
    .map((name) => `fn ${name}${signature};`)
    .join(' ')

/** Types that lend their members to what they hold. */
const pointers = (names: string): string =>
  names
    .split(' ')
    .map(
      (name) =>
        `struct ${name}<T> { __target: T } impl<T> ${name}<T> { ${each('new pin from', `<U>(value: U) -> ${name}<U>`)} ${each('deref as_ref as_mut get_mut', '(&self) -> T')} }`,
    )
    .join('\n')

const aliases = (names: string, variables: string, type: string): string =>
  names
    .split(' ')
    .map((name) => `type ${name}${variables} = ${type}${variables};`)
    .join(' ')

const HOLDING = each('unwrap expect unwrap_or unwrap_or_default unwrap_or_else', '(self) -> T')

export const PRELUDE = `
trait Any { ${each('clone to_owned', '(&self) -> Self')} fn default() -> Self; fn to_string(&self) -> String; }
${pointers('Box Rc Arc Pin Cow MutexGuard Ref RefMut RwLockReadGuard RwLockWriteGuard Lazy LazyLock ManuallyDrop')}
struct Option<T> { __held: T }
impl<T> Option<T> {
  ${HOLDING} ${each('as_ref as_mut as_deref as_deref_mut take cloned copied or or_else replace', '(self) -> Option<T>')}
  ${each('ok_or ok_or_else context with_context', '(self) -> Result<T>')} ${each('iter into_iter', '(self) -> Iterator<T>')}
  ${each('get_or_insert get_or_insert_with insert', '(self) -> T')}
  fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>; fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
  ${each('map_or map_or_else', '<U>(self, other: _, f: impl Fn(T) -> U) -> U')}
  fn filter(self, f: impl Fn(T)) -> Option<T>; fn is_some_and(self, f: impl Fn(T)) -> bool;
}
struct Result<T, E> { __held: T, __failure: E }
impl<T, E> Result<T, E> {
  ${HOLDING} ${each('as_ref as_mut context with_context or_else', '(self) -> Result<T, E>')} ${each('unwrap_err expect_err', '(self) -> E')}
  fn ok(self) -> Option<T>; fn err(self) -> Option<E>; fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
  fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>; fn and_then<U>(self, f: impl Fn(T) -> Result<U, E>) -> Result<U, E>;
}
${aliases('Poll', '<T>', 'Option')}
fn Some<T>(value: T) -> Option<T>; fn Ok<T>(value: T) -> Result<T>; fn take<T>(value: T) -> T; fn replace<T>(value: T) -> T;
trait Iterator<T> {
  ${each('next last nth peek next_back min max', '(self) -> Option<T>')} ${each('find min_by_key max_by_key', '(self, f: impl Fn(T)) -> Option<T>')}
  ${each('into_iter rev skip take chain cloned copied peekable by_ref step_by', '(self) -> Iterator<T>')}
  ${each('filter skip_while take_while inspect', '(self, f: impl Fn(T)) -> Iterator<T>')}
  ${each('any all for_each position try_for_each', '(self, f: impl Fn(T)) -> bool')}
  fn map<U>(self, f: impl Fn(T) -> U) -> Iterator<U>; fn flat_map<U>(self, f: impl Fn(T) -> Iterator<U>) -> Iterator<U>;
  fn filter_map<U>(self, f: impl Fn(T) -> Option<U>) -> Iterator<U>; fn find_map<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
  fn enumerate(self) -> Iterator<(usize, T)>; fn zip<U>(self, other: Iterator<U>) -> Iterator<(T, U)>; fn collect<C>(self) -> C;
}
${aliases('IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter', '<T>', 'Iterator')}
struct Vec<T> { __item: T }
impl<T> Vec<T> {
  ${each('iter iter_mut into_iter drain', '(self) -> Iterator<T>')} ${each('remove swap_remove', '(self) -> T')} ${each('as_slice to_vec', '(self) -> Vec<T>')}
  ${each('get get_mut first last first_mut last_mut pop pop_front pop_back front back', '(self) -> Option<T>')} ${each('retain sort_by_key', '(self, f: impl Fn(T))')}
}
${aliases('VecDeque HashSet BTreeSet IndexSet', '<T>', 'Vec')}
struct HashMap<K, V> { __item: V }
impl<K, V> HashMap<K, V> {
  ${each('get get_mut remove insert', '(self) -> Option<V>')} ${each('iter iter_mut into_iter drain', '(self) -> Iterator<(K, V)>')}
  ${each('values values_mut into_values', '(self) -> Iterator<V>')} fn keys(self) -> Iterator<K>; fn entry(self) -> MapEntry<V>;
}
${aliases('BTreeMap IndexMap', '<K, V>', 'HashMap')}
struct MapEntry<V>; impl<V> MapEntry<V> { ${each('or_insert or_insert_with or_default', '(self) -> V')} }
struct Mutex<T>; impl<T> Mutex<T> { fn new<U>(value: U) -> Mutex<U>; ${each('lock read write try_lock', '(self) -> Locked<T>')} }
${aliases('RwLock', '<T>', 'Mutex')}
struct Locked<T> { __held: T } impl<T> Locked<T> { ${HOLDING} fn deref(&self) -> T; }
struct RefCell<T>; impl<T> RefCell<T> { fn new<U>(value: U) -> RefCell<U>; ${each('borrow borrow_mut get_mut into_inner', '(self) -> T')} }
trait Into<T> { fn into(self) -> T; }
trait AsRef<T> { fn as_ref(&self) -> T; }
`
