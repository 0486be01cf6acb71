"""Notes which functions each test file runs and which files it opens. The format is that of `shared/trace.ts`."""

from __future__ import annotations

import atexit
import gc
import json
import os
import re
import sys
import threading
import time
import weakref

from repo_context_caches import Cache, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType
    from typing import Any

    # What was used: how, which file, and the first line of a function.
    Thing = tuple[str, str, int]

SHARED = 1
STARTS = ("starts", "", 0)
TOOL_ID = 4
# Only a function's first call in a test file is seen. So this often, a cache makes all be seen anew.
CALLS_WATCHED = 5
# The events that start a process, and which of their arguments is the command.
STARTING = {"subprocess.Popen": 1, "os.posix_spawn": 1, "os.exec": 1, "os.spawn": 2, "os.system": 0, "os.fork": -1}
EVENTS = {*STARTING, "open", "sqlite3.connect"}
SYSTEM_TOOL = re.compile(
    r"(?:\S*sh -c )?(?:\S*[\\/])?(?:git|uname|ldconfig|file|gcc|ld|stty|tput|sysctl|xgettext|msg\w+)(?: [^;&|]*)?"
)
LIBRARY = re.compile(r"[\\/](?:site|dist)-packages[\\/]")
# A server forks for another process, which notes that itself if a test has asked.
STARTS_WORKERS = re.compile(r"[\\/](?:xdist[\\/]|django[\\/]test[\\/]runner\.py$|forkserver\.py$)")
READS_CODE = re.compile(r"<frozen (?:importlib|zipimport)|.*[\\/](?:linecache|tokenize|repo_context_tracer)\.py$")

# Tests replace these with mocks.
_open, _dumps, _clock, _getpid, _getcwd = open, json.dumps, time.perf_counter, os.getpid, os.getcwd
_realpath, _isabs, _join = os.path.realpath, os.path.isabs, os.path.join
_monitoring: Any = getattr(sys, "monitoring", None)


class Owner:
    """An object on which results are kept. They matter only if it outlives its test file."""

    def __init__(self, ref: object, bit: int) -> None:
        self.ref = ref
        self.bit = bit
        self.kept: set[tuple[Thing, Thing | None]] = set()


class Tracer:
    def __init__(self, folder: str, root: str, on_first_test: Callable[[], None]) -> None:
        self.folder = folder
        self.root = _join(root, "")
        self.on_first_test = on_first_test
        self.test: str | None = None
        self.bit = SHARED
        self.since = _clock()
        self.bits: dict[str, int] = {}
        self.times: dict[str, float] = {}
        self.users: dict[Thing, int] = {}
        self.sources: dict[str, Source | None] = {}
        self.caches: dict[Thing, Cache | None] = {}
        # The caches that have run for this test file, by the id of their code, which is kept alive with them.
        self.running: dict[int, tuple[Thing, Cache, CodeType]] = {}
        # Things that ran to fill a cache. With None, one whose later users cannot be seen.
        self.kept: set[tuple[Thing, Thing | None]] = set()
        self.owners: dict[int, Owner] = {}
        self.seen: dict[int, CodeType] = {}
        self.has_begun = self.is_cut = self.is_mute = False
        self.listen()

    def listen(self) -> None:
        seen, on_call = self.seen, self.on_call

        def on_profile(frame: FrameType, event: str, _: Any) -> None:
            if event == "call" and id(frame.f_code) not in seen and on_call(frame):
                seen[id(frame.f_code)] = frame.f_code

        def on_audit(event: str, args: tuple[Any, ...]) -> None:
            if event in EVENTS:
                # The interpreter itself opens the main script.
                frame = sys._getframe(0).f_back
                if frame is not None:
                    self.on_event(event, args, frame)

        self.profile = on_profile
        if not _monitoring:
            # The hook for tracing is left to coverage and to debuggers.
            threading.setprofile(on_profile)
            sys.setprofile(on_profile)
        elif _monitoring.get_tool(TOOL_ID) is None:
            _monitoring.use_tool_id(TOOL_ID, "repo-context")
            _monitoring.register_callback(TOOL_ID, _monitoring.events.PY_START, self.on_start)
            _monitoring.set_events(TOOL_ID, _monitoring.events.PY_START)
        else:
            self.is_mute = True
        sys.addaudithook(on_audit)
        atexit.register(self.end)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.on_fork)

    def on_start(self, code: CodeType, _: int) -> Any:
        if self.sources.get(code.co_filename, True) is None or self.on_call(sys._getframe(1)):
            return _monitoring.DISABLE
        return None

    def on_call(self, frame: FrameType) -> bool:
        """Gives whether further calls may go unseen."""
        try:
            return self.note_call(frame)
        except RecursionError:
            # That is for the test to meet, a few frames on.
            return False

    def note_call(self, frame: FrameType) -> bool:
        code = frame.f_code
        file = code.co_filename
        source = self.sources[file] if file in self.sources else self.read(file)
        if source is None:
            return True
        if code.co_name == "<module>":
            self.note(("loads", file, 0), frame)
            if self.test:
                self.see_anew()
            return False
        thing = ("calls", file, code.co_firstlineno)
        is_function = code.co_flags & 1 and code.co_name[0] != "<"
        if is_function and self.test and thing not in self.caches:
            self.caches[thing] = source.cache_in(code)
        cache = self.caches.get(thing) if is_function and self.test else None
        if cache:
            self.running[id(code)] = (thing, cache, code)
            if cache.owner:
                self.owner_in(frame, cache.owner)
        self.note(thing, frame)
        if not cache or cache.calls >= CALLS_WATCHED:
            return True
        cache.calls += 1
        self.see_anew()
        return False

    def read(self, file: str) -> Source | None:
        self.sources[file] = None
        try:
            if not LIBRARY.search(file) and file[:1] != "<" and _realpath(file).startswith(self.root):
                with _open(file, encoding="latin-1") as stream:
                    self.sources[file] = Source(stream.read())
        except OSError:
            pass
        return self.sources[file]

    def on_event(self, event: str, args: tuple[Any, ...], frame: FrameType) -> None:
        if event in STARTING:
            command = args[STARTING[event]] if STARTING[event] >= 0 else ""
            text = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
            is_worker = not self.test and any(STARTS_WORKERS.search(each) for each in files_of(frame))
            if not is_worker and not SYSTEM_TOOL.fullmatch(text):
                self.note(STARTS, frame)
        elif isinstance(args[0], (str, bytes, os.PathLike)) and not READS_CODE.match(frame.f_code.co_filename):
            try:
                path = os.fsdecode(args[0])
                thing = ("opens", path if _isabs(path) else _join(_getcwd(), path), 0)
            except (OSError, TypeError):
                return
            self.note(thing, frame)
            opener = next((each for each in files_of(frame) if self.sources.get(each) or LIBRARY.search(each)), "")
            # A library may keep what it has read, as template engines do.
            if LIBRARY.search(opener):
                self.users[thing] |= SHARED

    def note(self, thing: Thing, frame: FrameType | None) -> None:
        users = self.users[thing] = self.users.get(thing, 0) | self.bit
        running = self.running
        while frame is not None and not users & SHARED:
            code, caller = frame.f_code, frame.f_back
            if code.co_name == "<module>":
                if caller and caller.f_code.co_name in ("_call_with_frames_removed", "exec_module"):
                    self.users[thing] |= SHARED
                    return
            elif id(code) in running:
                keeper, cache, _ = running[id(code)]
                if frame.f_lineno in cache.lines:
                    is_own = cache.is_skipped or thing[0] == "calls"
                    owner = self.owner_in(frame, cache.owner) if cache.owner and is_own else None
                    (owner.kept if owner else self.kept).add((thing, None if cache.is_skipped else keeper))
            frame = caller

    def owner_in(self, frame: FrameType, name: str) -> Owner | None:
        """None for an object that has outlived a test file, or whose end cannot be seen."""
        value, owners = frame.f_locals.get(name), self.owners
        key = id(value)
        owner = owners.get(key)
        if owner is None:
            try:
                owner = owners[key] = Owner(weakref.ref(value, lambda _: owners.pop(key, None)), self.bit)
            except TypeError:
                return None
        if owner.bit == self.bit:
            return owner
        self.kept |= owner.kept
        owner.kept = set()
        return None

    def see_anew(self) -> None:
        if _monitoring:
            _monitoring.restart_events()
        self.seen.clear()

    def enter(self, test: str | None) -> None:
        """From now on, what runs is run for this test file, or for all."""
        if test == self.test:
            return
        if not _monitoring and sys.getprofile() is not self.profile:
            self.is_cut = True
        now = _clock()
        if self.test:
            self.times[self.test] = self.times.get(self.test, 0) + now - self.since
        if test and not self.bits:
            self.on_first_test()
            self.watch_processes()
        if test and test not in self.bits:
            self.bits[test] = 2 << len(self.bits)
            self.write({"began": test})
        self.test, self.bit, self.since = test, self.bits[test] if test else SHARED, now
        self.running = {}
        self.see_anew()

    def watch_processes(self) -> None:
        if "multiprocessing.util" in sys.modules:
            # A worker ends without the hooks of `atexit`.
            sys.modules["multiprocessing.util"].Finalize(None, self.end, exitpriority=0)
        process: Any = __import__("multiprocessing.process").process.BaseProcess
        start = process.start

        # A process that is spawned, and not forked, raises no audit event.
        def start_and_note(child: object) -> Any:
            self.on_event("os.fork", (), sys._getframe(1))
            return start(child)

        process.start = start_and_note

    def on_fork(self) -> None:
        self.has_begun = False
        self.is_mute = self.is_mute or bool(self.bits)

    def begin_run(self) -> None:
        if not self.has_begun:
            self.write({"began": None})

    def write(self, line: object) -> None:
        if not self.is_mute:
            self.has_begun = True
            with _open(f"{self.folder}/python-{_getpid()}", "a", encoding="ascii") as stream:
                stream.write(_dumps(line) + "\n")

    def end(self) -> None:
        if not self.has_begun or self.is_mute:
            return
        self.enter(None)
        gc.collect()
        users = dict(self.users)
        kept = self.kept.union(*(owner.kept for owner in list(self.owners.values())))
        has_grown = True
        while has_grown:
            has_grown = False
            for thing, keeper in kept:
                more = (users[keeper] & ~SHARED if keeper else SHARED) & ~users[thing]
                users[thing] |= more
                has_grown = has_grown or more != 0
        tests = [[test, self.times[test] * 1000] for test in self.bits]
        uses = [
            [use, file and os.path.abspath(file), str(line), f"{bits:x}"] for (use, file, line), bits in users.items()
        ]
        self.write({"tests": tests, "uses": uses, "isCut": self.is_cut})
        self.is_mute = True


def files_of(frame: FrameType | None) -> Iterator[str]:
    while frame is not None:
        yield frame.f_code.co_filename
        frame = frame.f_back
