import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Python', () => {
  testMarks(
    {
      'shop/__init__.py': 'from .text import *\nfrom .models import Order as Purchase\n',
      'shop/text.py': `__all__ = ['slug']  # [slug import]\ndef slug(text):\n    """Call slug(text) for a slug."""\n`,
      'shop/models.py': `from contextlib import contextmanager
from typing import Generic, Optional, Protocol, TypeVar
T = TypeVar('T')

class Saves(Protocol):
    def save(self): ...

class Model:
    def __init__(self, key=None): ...
    def save(self): ...
    def update(self):
        self.save()  # [model call] [order call] [audited call]
    @classmethod
    def make(cls):
        return cls()  # [init call]

class Order(Model):
    def save(self):  # [model overrides]
        super().save()  # [model call]

class Audit:
    def save(self): ...

class Audited(Audit, Model): ...

class Draft:
    def save(self): ...

class Page(Generic[T]):
    def first(self) -> Optional[T]: ...

class Desk:
    def prepare(self):
        self.draft = Draft()
    @property
    def order(self) -> "Order": ...

@contextmanager
def drafting():
    yield Draft()
`,
      'app.py': `import json
import shop.models
from shop import Purchase, slug as tidy, text  # [slug import]
from shop.models import Desk, Draft, Page, Saves, drafting

def run(desk: Desk, page: Page[Draft], drafts: dict[str, Draft], saver: Saves, thing):
    desk.draft.save()  # [draft call]
    desk.order.save()  # [order call] [model ?call]
    page.first().save()  # [draft call]
    [one.save() for one in drafts.values()]  # [draft call]
    with drafting() as draft:
        draft.save()  # [draft call]
    item = Purchase()  # [init call]
    item.save()  # [order call] [model ?call]
    item = shop.models.Draft()
    item.save()  # [draft call]
    shop.models.Order.make().save()  # [order call] [model ?call]
    thing.save()  # [draft ?call] [order ?call] [model ?call] [audited ?call]
    saver.save()  # [draft ?call] [order ?call] [model ?call] [audited ?call]
    if isinstance(thing, Draft):
        thing.save()  # [draft call]
    json.save("slug")
    print(f"{tidy('a')}")  # [slug call]
    text.slug('a')  # [slug call]

def shadow(slug):
    return slug()
`,
      'bin/tool': '#!/usr/bin/env python3\nfrom shop import text\ntext.slug("a")  # [slug call]\n',
      'conftest.py': 'import pytest\n\n@pytest.fixture\ndef basket(): ...\n',
      'test_app.py': 'def test_total(basket):  # [basket ?use]\n    assert 1\n',
    },
    {
      model: 'Model.save',
      order: 'Order.save',
      draft: 'Draft.save',
      audited: 'Audited.save',
      init: 'Model.__init__',
      slug: 'text.slug',
      basket: 'basket',
    },
  )
})
