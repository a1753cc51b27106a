"""The picture as a PNG, for LaTeX and whatever else can show neither HTML nor SVG."""

import functools
import io

_COLOURS = 96


@functools.lru_cache(maxsize=8)
def png_of(svg: str) -> bytes | None:
    """The SVG as a PNG, or None where the rasteriser is missing, as in Pyodide."""
    try:
        import resvg_py
    except ImportError:
        return None
    return _with_palette(resvg_py.svg_to_bytes(svg))


def _with_palette(png: bytes) -> bytes:
    """The PNG with fewer colours, which makes the notebooks that save it far smaller."""
    try:
        from PIL import Image
    except ImportError:
        return png
    smaller = io.BytesIO()
    Image.open(io.BytesIO(png)).quantize(_COLOURS).save(smaller, "PNG")
    return smaller.getvalue()
