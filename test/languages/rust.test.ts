import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds items, implementations and modules', () => {
  const source = `
    use std::fmt;
    /// A slice.
    #[derive(Debug)]
    pub(crate) struct View<'a> {
        text: &'a str,
    }
    impl<'a, T: Into<u8>> fmt::Display for View<'a>
    where
        T: Copy,
    {
        pub const fn brace(&self) -> char { '{' }
    }
    trait Shape {
        fn area(&self) -> f64;
    }
    const RAW: &str = r#"
    fn hidden() { "
    "#;
    /* outer /* inner */
    fn hidden() {} */

    mod tests {
        fn works() {}
    }
  `
  expect(definitionsOf('a.rs', source)).toEqual([
    'type View 2:4-6',
    '  value View.text 5-5',
    'extension View 7-12',
    '  method View.brace 11-11',
    'type Shape 13-15',
    '  method Shape.area 14-14',
    'value RAW 16-18',
    'type tests 22-24',
    '  function tests.works 23-23',
  ])
})
