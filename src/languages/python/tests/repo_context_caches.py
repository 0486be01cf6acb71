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
STORE = re.compile(r"\b([A-Za-z_][\w.]*)(?:(\[.*?\])?(?:: [^=]+)? = |(\.(?:setdefault|update|add)\())")
SET_ATTRIBUTE = re.compile(r"""\bsetattr\((\w+), ["']?(\w+)""")
LOOKUP = re.compile(r"\b(?:if|elif|return|getattr|get|setdefault)\b")
# As in `if self._table is None: self._load()`.
UNSET = re.compile(r"\s*if (?:not ([\w.]+)|\(?(?:\w+ := )?([\w.]+)\)? is (?:None|empty|_\w+|[A-Z_]+)):\s*$")
CALL = re.compile(r"\s*[\w.]+\(.*\)\s*$")
NAMED_AS_CACHE = re.compile("cache|memo|instances", re.IGNORECASE)
QUOTED = re.compile(r"""["'](\w+)["']""")
FLAG = re.compile(r" = True$|\.add\(")
OWNERS = ("self", "cls")


class Cache:
    """A function that keeps what it works out."""

    def __init__(self, is_skipped: bool, owner: str | None, lines: range) -> None:
        # A decorator answers from its store, so the function itself does not run again.
        self.is_skipped = is_skipped
        # The argument on which the result is kept, if it is not kept for the whole process.
        self.owner = owner
        # What it calls from these lines may be left out the next time.
        self.lines = lines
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
            return Cache(True, owner, range(len(self.lines) + 1))
        body = self.body_after(header)
        found = [each for at in range(len(body)) for each in kept_at(code, body, at, owner)]
        if not found:
            return None
        are_own, firsts, lasts = zip(*found)
        return Cache(False, owner if all(are_own) else None, range(header + 2 + min(firsts), header + 3 + max(lasts)))

    def body_after(self, header: int) -> list[str]:
        end = header + 1
        while end < len(self.lines) and is_inside(self.lines[end], self.lines[header]):
            end += 1
        return self.lines[header + 1 : end]


def kept_at(code: CodeType, body: list[str], at: int, owner: str | None) -> list[tuple[bool, int, int]]:
    """For each value that a line keeps: whether on the owner, and the rows from the look for it to its store."""
    line, last = body[at], at
    while last + 1 < len(body) and is_inside(body[last + 1], line):
        last += 1
    targets = [(name, bool(item or call)) for name, item, call in STORE.findall(line)]
    targets += [(".".join(names), False) for names in SET_ATTRIBUTE.findall(line)]
    unset = UNSET.match(line)
    if unset and last > at and CALL.match(body[at + 1]):
        targets.append((unset[1] or unset[2], False))
    kept = []
    for target, is_item in targets:
        base, name = target.partition(".")[0], target.rpartition(".")[2]
        is_local = base in code.co_varnames or base in code.co_cellvars
        if not is_local:
            lasts = base in code.co_names or base in code.co_freevars
        elif base == owner:
            lasts = base != target and code.co_name != "__init__"
        else:
            lasts = (is_item or base != target) and NAMED_AS_CACHE.search(target) is not None
        rows = [row for row in range(at + 1) if target in body[row] or name in QUOTED.findall(body[row])]
        lookups = [row for row in rows if lasts and LOOKUP.search(body[row])]
        if lookups:
            # A flag may be set before the work that it stands for.
            kept.append((is_local and owner is not None, lookups[0], len(body) if FLAG.search(line) else last))
    return kept


def is_inside(line: str, opener: str) -> bool:
    """Whether a line belongs to the statement that another starts."""
    return line.strip()[:1] in "#)]}" or len(line) - len(line.lstrip()) > len(opener) - len(opener.lstrip())
