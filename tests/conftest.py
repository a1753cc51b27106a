import contextlib
import sys

import pytest
from hypothesis import settings

from tests.support import close_tables, without_threads

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    if "osmosis_widget.notebook.host.synced_widget" in sys.modules:
        close_tables()


@pytest.fixture(params=["thread", "no threads"])
def any_host(request):
    """Runs a test twice, the second time as under Pyodide."""
    with without_threads() if request.param == "no threads" else contextlib.nullcontext():
        yield


def pytest_collection_modifyitems(items):
    """The manual's tests are slow. Run last, they would leave a second worker idle."""
    items.sort(key=lambda item: item.path.name != "test_docs.py")
