import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Java', () => {
  testMarks(
    {
      'src/shop/Store.java': 'package shop;\n\npublic interface Store<T> {\n  void save(T item);\n}\n',
      'src/shop/Sql.java': `package shop;

public class Sql implements Store<Order> {
  public Sql(String url) {}
  public Sql() { this("local"); } // [made call]
  @Override public void save(Order order) {} // [store overrides]
  public void save(int id) {}
  public void save(String... names) {}
  public static Sql open() { return new Sql("a"); } // [made call]
  class Batch {
    void run() { save(1); } // [id call]
  }
}
`,
      'src/shop/Order.java': 'package shop;\n\npublic record Order(int total) {\n  void save() {}\n}\n',
      'src/app/Main.java': `package app;

import static shop.Sql.open; // [open import]
import java.util.*;
import shop.*;

class Main {
  void run(Store<Order> store, Map<String, List<Order>> orders, orm.Session session) {
    store.save(null); // [store call] [order call]
    var sql = open(); // [open call]
    sql.save(new Order(1)); // [order call] [store ?call]
    sql.save('c'); // [id call]
    sql.save("a", "save");
    orders.get("a").stream().map(order -> order.total()).forEach(total -> sql.save(total)); // [id call] [total call]
    orders.get("a").stream().map(Order::total); // [total use]
    for (Order order : orders.get("a")) order.save();
    sql.save(session.find()); // [order ?call] [id ?call] [store ?call]
    session.save(1);
    new Store<String>() {
      public void save(String item) {} // [store overrides]
    };
  }
}
`,
      'src/app/Tool.kt':
        'package app\n\n// open() is in a comment\nfun tool() = "open ${shop.Sql.open()}" // [open ?call]\n',
    },
    {
      store: 'Store.save',
      order: 'src/shop/Sql.java:6',
      id: 'src/shop/Sql.java:7',
      open: 'Sql.open',
      total: 'Order.total',
      made: 'src/shop/Sql.java:4',
    },
  )
})
