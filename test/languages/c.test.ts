import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds definitions but not declarations', () => {
  const source = `
    #ifndef A_H
    #define A_H
    #define LIMIT 3
    #define TWICE(x) \\
      do { x; x; } while (0)
    struct node;
    int visit(struct node *n);
    typedef struct {
      int (*compare)(int, int);
    } table_t;
    static int
    visit(struct node *n)
    {
      struct node *next = n;
    #ifdef FAST
      if (fast(n)) {
    #else
      if (slow(n)) {
    #endif
        goto out;
      }
    out:
      return '}';
    }
    #endif
  `
  expect(definitionsOf('a.c', source)).toEqual([
    'value LIMIT 3-3',
    'function TWICE 4-5',
    'type table_t 8-10',
    '  value table_t.compare 9-9',
    'function visit 11:12-24',
  ])
})

test('reads C++ in a header', () => {
  const source = `
    namespace geo {
    template <typename T>
    class GEO_API Shape final : public Base<T> {
    public:
      Shape() : size_{0} {}
      virtual double area() const = 0;
      void grow();
      bool operator==(const Shape& other) const { return true; }
    private:
      int size_;
    };
    template <typename T> void Shape<T>::grow() {
      auto text = R"(
    void hidden() {)";
    }
    }
    TEST(Shape, Grows) {
    }
  `
  expect(definitionsOf('a.h', source)).toEqual([
    'type Shape 2:3-11',
    '  method Shape.Shape 5-5',
    '  method Shape.area 6-6',
    '  method Shape.operator== 8-8',
    '  value Shape.size_ 10-10',
    'method Shape.grow 12-15',
    'test Shape.Grows 17-18',
  ])
})

test('falls back on indentation where braces do not pair up', () => {
  const source = `
    void first(void) {
      BEGIN_LOOP {
        step();
      END_LOOP
    }
    void second(void) {
    }
  `
  expect(definitionsOf('a.c', source)).toEqual(['function first 1-5', 'function second 6-7'])
})

test('leaves the last line of a value out of the next definition', () => {
  const source = `
    int size =
      [[maybe_unused]]
    int count = 1;
  `
  expect(definitionsOf('a.c', source)).toEqual(['value size 1-2', 'value count 3-3'])
})
