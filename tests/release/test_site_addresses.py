"""The addresses that teachers have given out still lead somewhere. Opt in with OSMOSIS_SITE=1."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser.site.conftest import installed, made_once, www  # noqa: F401
from tests.browser.site.visiting import SITE


@pytest.mark.parametrize(
    "address",
    [
        "index.html#play",
        "index.html#lessons",
        *(
            f"{view}/index.html?path={name}.ipynb"
            for view in ("lab", "notebooks")
            for name in ("play", "learn", "class", "script")
        ),
    ],
)
def test_a_released_address(www, address):  # noqa: F811
    parts = urlsplit(address)
    page = (www / SITE / parts.path).read_text("utf-8")
    if parts.fragment:
        assert f'href="#{parts.fragment}"' in page
    else:
        assert (www / SITE / "files" / parse_qs(parts.query)["path"][0]).is_file()
