"""Tells from a function's text whether it keeps a result, which a later test may get without running the code."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

CACHE = r"(?:a?lru_cache|cache|cached\w*|memoi[sz]\w*|once|singleton|lazy_?(?:property|attr\w*)|reify)"
DECORATOR = re.compile(rf"\s*@(?:\w+\.)*{CACHE}\b(?!\.)")
WRAPPED = re.compile(rf"\b{CACHE}(?:\([^()]*\))?\((?:\w+\.)*(\w+)\)")
DEFINITION = re.compile(r"\s*(?:async )?def ")
STORE = re.compile(r"\b([A-Za-z_][\w.]*)(?:(\[.*?\])?(?:: [^=]+)? ?=(?!=)|(\.(?:setdefault|update|add)\())")
SET_ATTRIBUTE = re.compile(r"""\bsetattr\((\w+), ["']?(\w+)""")
LOOKUP = re.compile(r"\b(?:if|elif|return|getattr|get|setdefault)\b")
# As in `if self._table is None: self._load()`.
UNSET = re.compile(r"\s*if (?:not ([\w.]+)|\(?(?:\w+ := )?([\w.]+)\)? is (?:None|empty|_\w+|[A-Z_]+)):\s*$")
CALL = re.compile(r"\s*[\w.]+\(.*\)\s*$")
NAMED_AS_CACHE = re.compile("cache|memo|instances", re.IGNORECASE)
OWNERS = ("self", "cls")


class Cache:
    """A function that keeps what it works out."""

    def __init__(self, is_skipped: bool, owner: str | None, line: int) -> None:
        # A decorator answers from its store, so the function itself does not run again.
        self.is_skipped = is_skipped
        # The argument on which the result is kept, if it is not kept for the whole process.
        self.owner = owner
        # What it calls from this line on may be left out the next time.
        self.line = line
        self.calls = 0


class Source:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.wrapped = set(WRAPPED.findall(text))

    def cache_in(self, code: CodeType) -> Cache | None:
        first = code.co_varnames[0] if code.co_argcount else None
        owner = first if first in OWNERS else None
        header = start = code.co_firstlineno - 1
        while header < len(self.lines) and not DEFINITION.match(self.lines[header]):
            header += 1
        if code.co_name in self.wrapped or any(DECORATOR.match(line) for line in self.lines[start:header]):
            return Cache(True, owner, 0)
        body = self.body_after(header)
        found = [each for at in range(len(body)) for each in kept_at(code, body, at, owner)]
        if not found:
            return None
        return Cache(False, owner if all(own for own, _ in found) else None, header + 2 + min(at for _, at in found))

    def body_after(self, header: int) -> list[str]:
        def indent_of(row: int) -> int:
            return len(self.lines[row]) - len(self.lines[row].lstrip())

        end = header + 1
        while end < len(self.lines) and (self.lines[end].strip()[:1] in "#)" or indent_of(end) > indent_of(header)):
            end += 1
        return self.lines[header + 1 : end]


def kept_at(code: CodeType, body: list[str], at: int, owner: str | None) -> list[tuple[bool, int]]:
    """For each value that a line stores for later calls: whether on the owner, and the line that first looks for it."""
    line = body[at]
    targets = [(name, bool(item or call)) for name, item, call in STORE.findall(line)]
    targets += [(".".join(names), False) for names in SET_ATTRIBUTE.findall(line)]
    unset = UNSET.match(line)
    if unset and at + 1 < len(body) and CALL.match(body[at + 1]):
        targets.append((unset[1] or unset[2], False))
    kept = []
    for target, is_item in targets:
        base, name = target.partition(".")[0], target.rpartition(".")[2]
        is_local = base in code.co_varnames or base in code.co_cellvars
        if is_local:
            is_named_so = (is_item or base != target) and NAMED_AS_CACHE.search(target) is not None
            lasts = (base == owner and base != target) or is_named_so
        else:
            lasts = base in code.co_names or base in code.co_freevars
        rows = [row for row in range(at + 1) if name in body[row]] if lasts else []
        lookups = [row for row in rows if LOOKUP.search(body[row])]
        if lookups:
            kept.append((is_local and owner is not None, lookups[0]))
    return kept
