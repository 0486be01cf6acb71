import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('C#', () => {
  testMarks(
    {
      'Shop/Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk" />\n',
      'Shop/Usings.cs': 'global using Shop.Models;\n',
      'Shop/IStore.cs': 'namespace Shop;\n\npublic interface IStore<T>\n{\n    void Save(T item);\n}\n',
      'Shop/Order.cs': `namespace Shop.Models
{
    public record Order(int Total)
    {
        public string Note { get; set; }
        public void Save() { }
    }

    public class CachedAttribute : System.Attribute { }
}
`,
      'Shop/Other.cs':
        'namespace Other;\n\nclass Order\n{\n    public int Total;\n    int Sum() => new Order().Total;\n}\n',
      'Shop/Sql.cs': `namespace Shop;

[Cached] // [cached use]
public partial class Sql : IStore<Order>
{
    public Sql(string url) { }
    public Sql() : this("local") { } // [made call]
    public void Save(Order order) { } // [store overrides]
    public void Save(int id) { }
    public async Task<List<Order>> All() => null;
}
`,
      'Shop/Sql.Batch.cs': `namespace Shop;

public partial class Sql
{
    void Batch() => Save(1); // [id call]
}

public static class Orders
{
    public static int Twice(this Order order) => order.Total * 2; // [total use]
}
`,
      'Shop/Program.cs': `using Shop;

class Program
{
    async Task Run(IStore<Order> store, Orm.Session session)
    {
        store.Save(null); // [store call] [order call]
        var sql = new Sql("a"); // [made call]
        sql.Save(new Order(1) { Note = "Save" }); // [order call] [store ?call] [note use]
        var all = await sql.All();
        all.Where(one => one.Total > 1).First().Save(); // [total use]
        foreach (var one in all) one?.Twice(); // [twice call]
        session.Save(1);
        session.Find().Twice(); // [twice ?call]
#if DEBUG
        sql.Save(2); // [id call]
#endif
    }
}
`,
    },
    {
      store: 'IStore.Save',
      order: 'Shop/Sql.cs:8',
      id: 'Shop/Sql.cs:9',
      made: 'Shop/Sql.cs:6',
      total: 'Shop.Models.Order.Total',
      note: 'Order.Note',
      twice: 'Twice',
      cached: 'CachedAttribute',
    },
  )
})
