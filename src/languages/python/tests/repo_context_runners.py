"""Tells the tracer which test file pytest or unittest is running."""

from __future__ import annotations

import os

from repo_context_tracer import Tracer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class PytestPlugin:
    def __init__(self, tracer: Tracer, session: Any) -> None:
        self.tracer = tracer
        self.session = session

    def pytest_runtest_setup(self, item: Any) -> None:
        self.tracer.enter(os.path.join(str(self.session.config.rootdir), item.nodeid.split("::")[0]))

    def pytest_fixture_setup(self, fixturedef: Any) -> Iterator[None]:
        test = self.tracer.test
        # Its value goes on to other files.
        if fixturedef.scope in ("session", "package"):
            self.tracer.enter(None)
        yield
        self.tracer.enter(test)

    def pytest_keyboard_interrupt(self) -> None:
        self.tracer.is_cut = True

    def pytest_sessionfinish(self) -> None:
        self.tracer.is_cut |= bool(self.session.shouldstop or self.session.shouldfail)
        self.tracer.enter(None)

    def pytest_unconfigure(self) -> None:
        self.tracer.end()


class RunnerTracer(Tracer):
    def watch_session(self, pytest: Any, session: Any) -> None:
        # A test may run a session of its own.
        if self.test is None:
            pytest.hookimpl(tryfirst=True)(PytestPlugin.pytest_runtest_setup)
            pytest.hookimpl(hookwrapper=True)(PytestPlugin.pytest_fixture_setup)
            pytest.hookimpl(tryfirst=True)(PytestPlugin.pytest_sessionfinish)
            session.config.pluginmanager.register(PytestPlugin(self, session))

    def watch_suites(self, suite: Any, file_of: Callable[[Any], str | None]) -> None:
        """A suite calls the first method before each test. The second ends a module, and so the last test too."""
        set_up, tear_down = suite._handleModuleFixture, suite._handleModuleTearDown
        outermost: list[object] = []
        coming: list[str | None] = []

        def on_set_up(own: object, case: object, result: object) -> None:
            if not outermost and self.test is None:
                outermost.append(result)
            is_outermost = bool(outermost) and result is outermost[0]
            if is_outermost:
                file = file_of(case)
                coming.append(file and os.path.abspath(file))
            set_up(own, case, result)
            if is_outermost:
                self.enter(coming.pop())

        def on_tear_down(own: object, result: Any) -> None:
            tear_down(own, result)
            should_stop = bool(result.shouldStop)
            if outermost and result is outermost[0]:
                self.enter(coming[-1] if coming else None)
                if not coming:
                    self.is_cut |= should_stop
                    outermost.clear()

        suite._handleModuleFixture, suite._handleModuleTearDown = on_set_up, on_tear_down
