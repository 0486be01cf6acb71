import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Go', () => {
  testMarks(
    {
      'go.mod': 'module example.test/shop\n\ngo 1.22\n',
      'go-store/store.go': `package keep

type Store interface {
	Save(id string) error
	Close()
}

type SQL struct{ Name string }
type Draft struct{}
type half struct{}
type Whole struct{ half }
type List[T any] struct{ items []T }

const ( A = 1; B = 2 )

func (l *List[T]) First() T { return l.items[0] }
func Open() (*SQL, error)   { return &SQL{Name: "Save"}, nil } // [name use]
func Make[T any](a, b int) (zero T) { return }
`,
      'go-store/save.go': `package keep

func (s *SQL) Save(id string) error { return nil } // [store overrides]
func (s *SQL) Close()               {}
func (Draft) Save(version int)      {}
func (Draft) Close()                {}
func (half) Save(id string) error   { return nil } // [store overrides]
func (Whole) Close()                {}
`,
      'go-store/sync_linux.go': 'package keep\n\nfunc sync() {}\n',
      'go-store/sync_windows.go': 'package keep\n\nfunc sync() {}\n\nfunc flush() { sync() } // [sync call]\n',
      'main.go': `package main

import (
	"example.test/shop/go-store"
	"other.test/orm"
)

type app struct {
	*keep.SQL
	drafts map[string][]keep.Draft
}

func run(store keep.Store, a app, list keep.List[keep.Draft], db *orm.DB, value any) {
	store.Save("a") // [store call] [sql call] [half call]
	sql, _ := keep.Open()
	sql.Save(sql.Name) // [store ?call] [sql call] [name use]
	a.Save("a") // [store ?call] [sql call]
	for _, draft := range a.drafts["a"] {
		draft.Save(1) // [draft call]
	}
	list.First().Save(1) // [draft call]
	keep.Make[keep.Draft](1, 2).Save(1) // [draft call] [make call]
	keep.Make[bool](1, 2) // [make call]
	switch one := value.(type) {
	case keep.Draft:
		defer one.Save(2) // [draft call]
	}
	db.Save("a")
	orm.Open().Save("a") // [store ?call] [sql ?call] [half ?call] [draft ?call]
}
`,
    },
    {
      store: 'Store.Save',
      sql: '(*SQL).Save',
      draft: 'Draft.Save',
      half: 'Whole.Save',
      name: 'SQL.Name',
      make: 'Make',
      sync: 'go-store/sync_linux.go#sync',
    },
  )
})
