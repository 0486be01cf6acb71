"""Logs which test files pytest and unittest run. Python loads it by itself, so it works behind any script."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import os
import sys

# Importing `typing` would slow down every Python that a test starts.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import ModuleType
    from typing import Any

LOG_VARIABLE = "REPO_CONTEXT_PYTHON_LOG"
TRACES_VARIABLE = "REPO_CONTEXT_TRACES"
HERE = os.path.dirname(os.path.abspath(__file__))
NO_TESTS_COLLECTED = 5

# Tests replace these with mocks.
_open, _write, _close, _dumps = os.open, os.write, os.close, json.dumps
_log_file = os.environ.get(LOG_VARIABLE)
_logged: set[tuple[str | None, ...]] = set()
_runner: list[str] = []
_tracer: Any = None


def log(*entry: str | None) -> None:
    if _log_file and entry not in _logged:
        _logged.add(entry)
        descriptor = _open(_log_file, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        _write(descriptor, (_dumps(entry) + "\n").encode())
        _close(descriptor)


def begin(runner: str) -> None:
    _runner.append(runner)
    os.environ.pop(LOG_VARIABLE, None)
    if _tracer:
        # The runner's own workers have to be traced too, so the path stays until a test starts.
        _tracer.begin_run()
    else:
        leave_path()
    log("started")


def leave_path() -> None:
    """The programs that the tests start are left as they would be without us."""
    rest = [folder for folder in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if folder != HERE]
    if rest and rest != [""]:
        os.environ["PYTHONPATH"] = os.pathsep.join(rest)


class PytestReporter:
    def __init__(self, root: str) -> None:
        self.root = root
        self.ended: set[tuple[str, str]] = set()

    def file_of(self, node: Any) -> str:
        return os.path.join(self.root, node.nodeid.split("::")[0])

    def pytest_collectreport(self, report: Any) -> None:
        is_empty = report.passed and not report.result
        if report.failed or report.skipped or is_empty:
            log("failed" if report.failed else "skipped", self.file_of(report))

    def pytest_deselected(self, items: Sequence[Any]) -> None:
        for item in items:
            log("skipped", self.file_of(item))

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            log("failed", self.file_of(report))
        elif report.skipped or (report.passed and report.when == "call"):
            self.ended.add((report.outcome, self.file_of(report)))

    def pytest_keyboard_interrupt(self) -> None:
        # A case that ends the run, as by `pytest.exit`, hides those after it.
        self.ended.clear()

    def pytest_sessionfinish(self, session: Any) -> None:
        for entry in self.ended:
            log(*entry)
        # To find no test is no failure yet: each file is looked up in the log.
        if session.exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0


def after(owner: Any, name: str, listener: Callable[..., None]) -> None:
    """Calls the listener after a method, with its object, its result and its arguments."""
    method = getattr(owner, name)

    def watched(self: Any, *args: Any, **options: Any) -> Any:
        result = method(self, *args, **options)
        listener(self, result, *args)
        return result

    setattr(owner, name, watched)


def watch_pytest(module: ModuleType) -> None:
    def on_session(session: Any, *_: Any) -> None:
        if _tracer:
            _tracer.watch_session(module, session)
        if not _runner:
            begin("pytest")
            session.config.pluginmanager.register(PytestReporter(str(session.config.rootdir)))

    after(module.Session, "__init__", on_session)


def module_file(name: str) -> str | None:
    """The file of the module that a dotted name starts with."""
    while name and name not in sys.modules:
        name = name.rpartition(".")[0]
    return getattr(sys.modules.get(name), "__file__", None)


def file_of_case(case: Any) -> str | None:
    case = getattr(case, "test_case", case)
    if type(case).__module__.startswith(("unittest.", "doctest")):
        # What stands for a whole class or module has its name last, as in `setUpClass (shop.tests.Cart)`.
        return module_file(case.id().rpartition("(")[2].rstrip(")"))
    return module_file(type(case).__module__)


def watch_unittest(module: ModuleType) -> None:
    if _tracer:
        _tracer.watch_suites(module.TestSuite, file_of_case)
    outermost: list[object] = []
    empty: list[str | None] = []

    def on_start(result: object, *_: Any) -> None:
        if not _runner:
            begin("unittest")
            outermost.append(result)
            for file in empty:
                log("skipped", file)

    def on_end(outcome: str) -> Callable[..., None]:
        # A test may run other tests, with a result of its own.
        def listener(result: object, _: None, case: Any = None, *__: Any) -> None:
            on_start(result)
            if case is not None and outermost and result is outermost[0]:
                log(outcome, file_of_case(case))

        return listener

    def on_subtest(result: object, _: None, case: Any, __: object, error: object) -> None:
        if error is not None:
            on_end("failed")(result, None, case)

    def on_load(_: object, suite: Any, loaded: object = None, *__: Any) -> None:
        # Functions named as tests are for pytest, and unittest passes them over.
        names = getattr(loaded, "__dict__", {})
        is_for_pytest = any(name.startswith("test_") and callable(value) for name, value in names.items())
        if not _runner and suite.countTestCases() == 0 and not is_for_pytest:
            empty.append(names.get("__file__"))

    for name in ("startTestRun", "startTest"):
        after(module.TestResult, name, on_start)
    for name in ("addFailure", "addError", "addUnexpectedSuccess"):
        after(module.TestResult, name, on_end("failed"))
    after(module.TestResult, "addSkip", on_end("skipped"))
    after(module.TestResult, "addSubTest", on_subtest)
    for name in ("addSuccess", "addExpectedFailure"):
        after(module.TestResult, name, on_end("passed"))
    after(module.TestLoader, "loadTestsFromModule", on_load)


class ImportWatcher:
    """Waits for a runner to be imported, since importing it here would change what the program finds loaded."""

    def __init__(self, watchers: dict[str, Callable[[ModuleType], None]]) -> None:
        self.watchers = watchers

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        watch = self.watchers.pop(name, None)
        if watch is None:
            return None
        spec: Any = importlib.util.find_spec(name)
        self.watchers[name] = watch
        if spec is not None and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            load = spec.loader.exec_module

            def load_and_watch(module: ModuleType) -> None:
                load(module)
                watch(module)

            spec.loader.exec_module = load_and_watch  # type: ignore[method-assign]
        return spec


def load_shadowed() -> None:
    """This file takes the place of the environment's own `sitecustomize`, which still has to run."""
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize")
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if os.environ.get(TRACES_VARIABLE):
    from repo_context_runners import RunnerTracer

    _tracer = RunnerTracer(os.environ[TRACES_VARIABLE], os.environ["REPO_CONTEXT_TRACED_ROOT"], leave_path)
if _log_file or _tracer:
    sys.meta_path.insert(0, ImportWatcher({"pytest": watch_pytest, "unittest": watch_unittest}))
load_shadowed()
