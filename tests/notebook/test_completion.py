"""What Tab, Shift+Tab and `help` show of the public names."""

import inspect
import pydoc

import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import osmosis_widget
from osmosis_widget import OsmosisWidget, Quiz, Tutorial

PUBLIC = {name: getattr(osmosis_widget, name) for name in osmosis_widget.__all__}
CALLABLE = [
    name
    for name, thing in PUBLIC.items()
    if callable(thing) and not (isinstance(thing, type) and issubclass(thing, Exception))
]
WIDGETS = [OsmosisWidget, Tutorial, Quiz]


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
        # Not `instance()`, which would make every later test think that it runs under IPython.
        shell = InteractiveShell(
            user_ns=dict(PUBLIC), config=Config(HistoryManager={"enabled": False})
        )
    shell.Completer.use_jedi = False
    yield shell
    shell.restore_sys_module_state()


def completions(shell, text):
    with provisionalcompleter():
        return {each.text.split(".")[-1] for each in shell.Completer.completions(text, len(text))}


def keywords_offered(shell, name):
    return {text[:-1] for text in completions(shell, f"{name}(") if text.endswith("=")}


@pytest.mark.parametrize("kind", WIDGETS)
def test_tab_offers_every_keyword_that_a_widget_takes(shell, kind):
    assert keywords_offered(shell, kind.__name__) == {*kind._keywords, *kind._settings, "layout"}


def test_tab_offers_only_what_is_meant(shell):
    shell.user_ns["package"] = osmosis_widget
    assert completions(shell, "package.") == set(PUBLIC)
    assert completions(shell, "players.") == {"careful", "choosing", "greedy"}


@pytest.mark.parametrize("name", CALLABLE)
def test_tab_and_shift_tab_show_a_names_own_arguments_and_docstring(shell, name):
    info = shell.object_inspect(name)
    signature = info.get("init_definition") or info["definition"]
    keywords = keywords_offered(shell, name)
    assert keywords and all(keyword in signature for keyword in keywords)
    assert info["docstring"] == inspect.cleandoc(PUBLIC[name].__doc__)
    assert not info["docstring"].startswith(f"{name}("), "A dataclass needs a docstring too."


@pytest.mark.parametrize("kind", WIDGETS)
def test_shift_tab_on_a_widget_shows_the_docstring_of_its_class(shell, kind):
    shell.user_ns["widget"] = kind()
    assert shell.object_inspect("widget")["docstring"] == inspect.getdoc(kind)


@pytest.mark.filterwarnings("ignore:Widget:DeprecationWarning")
def test_help_begins_with_every_argument_and_method_of_our_own():
    text = pydoc.render_doc(OsmosisWidget, renderer=pydoc.plaintext)
    opening = text[text.index("A table on which") : text.index("Method resolution order")]
    names = (*OsmosisWidget._keywords, *OsmosisWidget._settings, "watch", "mark", "to_svg", "close")
    assert [name for name in names if name not in opening] == []
    assert len(opening.splitlines()) < 40
