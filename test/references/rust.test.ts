import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Rust', () => {
  testMarks(
    {
      'Cargo.toml': '[package]\nname = "my-shop"\nversion = "0.1.0"\n',
      'src/lib.rs': `mod parse;
pub mod store;
pub use parse::parse; // [parse import]
pub use store::*;

#[macro_export]
macro_rules! parsed { () => { $crate::parse("") } } // [parse ?call]
`,
      'src/parse.rs': `use crate::store::Draft;

/// Call parse("") for a draft.
pub fn parse(raw: &str) -> Result<Draft, ()> { drop(&raw); todo!() }

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn works() { assert_eq!(parse("a").unwrap().save(), ()); } // [parse call] [draft call]
}
`,
      'src/store.rs': `pub trait Store {
    fn save(&self);
    fn twice(&self) { self.save() } // [store call] [sql call]
}
pub struct Sql;
pub struct Draft { pub save: bool }
pub enum Held<T> { One(T), None }
impl Store for Sql {
    fn save(&self) {} // [store overrides]
}
impl Draft {
    pub fn new() -> Self { Self { save: true } }
    pub fn save(&self) {}
    pub fn fmt(&mut self) {}
}
impl std::fmt::Display for Draft {
    fn fmt(&self, f: &mut Formatter) { self.fmt(f) } // [shown call]
}
`,
      'tests/all.rs': `use my_shop::{parse as read, Draft, Held, Sql, Store}; // [parse import]
use std::sync::{Arc, Mutex};

fn run<S>(any: S, boxed: Box<dyn Store>, sql: Sql, held: Held<Draft>, shared: Arc<Mutex<Vec<Draft>>>, db: orm::Db) -> Result<(), ()> where S: Store {
    any.save(); // [store call] [sql call]
    boxed.save(); // [store call] [sql call]
    sql.save(); // [sql call] [store ?call]
    sql.twice(); // [twice call]
    let sql = read("a")?; // [parse call]
    sql.save(); // [draft call]
    Draft::save(&Draft::new()); // [draft call]
    if let Held::One(draft) = held { draft.save() } // [draft call]
    shared.lock().unwrap().iter().for_each(|draft| draft.save()); // [draft call]
    orm::open().save(); // [store ?call] [sql ?call] [draft ?call]
    let all: Vec<_> = orm::all();
    all[0].save(); // [store ?call] [sql ?call] [draft ?call]
    db.save(); // [store ?call]
    my_shop::parsed!() // [parsed call]
}
`,
    },
    {
      store: 'Store::save',
      sql: 'Sql::save',
      draft: 'src/store.rs:13',
      twice: 'Sql.twice',
      parse: 'parse',
      parsed: 'parsed',
      shown: 'src/store.rs:17',
    },
  )
})
