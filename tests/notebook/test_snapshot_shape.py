"""The kernel and the front end agree on the shape of a snapshot."""

from tests.notebook.typescript import TARGET, typescript


def test_the_front_end_has_the_types_that_python_declares():
    assert TARGET.read_text("utf-8") == typescript(), "Run python -m tests.notebook.typescript"
