import contextlib
import gc
import math
import sys
import traceback

import pytest
from hypothesis import settings

from osmosis_widget.engine import observers
from osmosis_widget.notebook.host import clients
from osmosis_widget.session import advice, dealing
from osmosis_widget.session.scheduler import scheduler
from tests.support import close_tables, without_threads

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _reports(request, monkeypatch):
    """Closes a test's widgets, and fails it if an error was reported that it did not expect."""
    errors = []

    def record(error):
        errors.append(error)
        traceback.print_exception(error)

    monkeypatch.setattr(observers, "print_exception", record)
    yield errors
    if "osmosis_widget.notebook.host.synced_widget" in sys.modules:
        close_tables()
    # A file that could not be written would be tried again for ever, in the middle of later tests.
    scheduler.due.clear()
    if errors and "reported" not in request.fixturenames:
        raise AssertionError("An unexpected error was reported.") from errors[0]


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """Lifts the time limits that would make a test's result depend on the machine's speed."""
    # The stand-in browser answers no snapshot, and would be dropped as silent.
    monkeypatch.setattr(clients, "_SECONDS_TO_ANSWER", math.inf)
    for module in advice, dealing:
        monkeypatch.setattr(module, "THINKING_SECONDS", 60)


@pytest.fixture
def reported(_reports):
    """The errors that reach `report()`. A test that asks for this must cause at least one."""
    yield _reports
    assert _reports, "The test expected an error to be reported, and none was."


@pytest.fixture(params=["thread", "no threads"])
def any_host(request):
    """Runs a test twice, the second time as under Pyodide."""
    with without_threads() if request.param == "no threads" else contextlib.nullcontext():
        yield


def pytest_collection_finish():
    """Spares the garbage collector from searching all that the tests imported, again and again."""
    gc.freeze()


def pytest_collection_modifyitems(items):
    """Orders the tests for workers that share them out, as `run.py test` has them do.

    A worker with nothing left takes tests from the end of another's list. So those that are
    long, or costly to set up, come first and stay with one worker, and quick ones even out the end.
    """

    def cheapness(item):
        needs = [name in item.fixturenames for name in ("www", "shared_lab", "browser", "kernel")]
        return [bool(item.get_closest_marker("long")), *needs, True].index(True)

    items.sort(key=cheapness)
