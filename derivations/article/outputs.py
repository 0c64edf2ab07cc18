"""A record, and its picture if it has one, stored as a cell's output."""

from __future__ import annotations

import base64
import io
import re
import sys
import warnings
from typing import TYPE_CHECKING, Any

from derivations.plotted import KEY, summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MIME = "application/vnd.derivations.article+json"
FORMAT = 1

_LARGEST_SVG = 300_000  # characters; a denser picture is smaller and quicker as pixels
_LABEL = re.compile(r"[^\W_]([\w.:-]*[^\W_])?")


def in_jupyter() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show(record: dict[str, Any], data: dict[str, str], metadata: dict[str, Any] | None = None) -> None:
    if in_jupyter():
        from IPython.display import display

        display({MIME: {"format": FORMAT, **record}, **data}, metadata=metadata, raw=True)
    else:
        print(data["text/plain"])


def show_figure(record: dict[str, Any], fig: Figure) -> None:
    caption = record["caption"]
    svg, png, inches = _pictures(fig)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(fig)  # or Jupyter would show it again at the end of the cell
    metadata = {
        "image/png": {"width": round(inches * 96)},
        MIME: {"svg": svg, "inches": inches},
        KEY: summary(fig),
    }
    show(record, {"image/png": base64.b64encode(png).decode(), "text/plain": f"Figure: {caption}"}, metadata)
    if in_jupyter():  # Jupyter draws one form of an output, so the caption needs an output of its own
        show({"kind": "preview"}, {"text/markdown": caption, "text/plain": caption})


def checked(label: str | None) -> str | None:
    if label is not None and not (isinstance(label, str) and _LABEL.fullmatch(label)):
        raise ValueError(
            f'A label is letters and digits, joined by - _ . or :, like "turn-ev": got {label!r}.'
        )
    return label


def _pictures(fig: Figure) -> tuple[str | None, bytes, float]:
    """The figure as SVG, unless that is large, and as PNG, with its width in inches."""
    import matplotlib

    def save(kind: str, dpi: int, **metadata: None) -> bytes:
        buffer = io.BytesIO()
        fig.savefig(buffer, format=kind, dpi=dpi, bbox_inches="tight", pad_inches=0.05, metadata=metadata)
        return buffer.getvalue()

    settings: Any = {"svg.hashsalt": "derivations", "svg.fonttype": "path", "svg.image_inline": True}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("error", message="Glyph .* missing")
        try:
            svg = save("svg", 240, Date=None, Creator=None, Format=None, Type=None).decode()
        except UserWarning as warning:
            raise ValueError(
                f"{warning} Choose a font that has it; for Japanese, import matplotlib_fontja."
            ) from None
        dpi = 120 if len(svg) <= _LARGEST_SVG else 240
        png = save("png", dpi, Software=None)
    inches = round(int.from_bytes(png[16:20]) / dpi, 2)
    return svg if len(svg) <= _LARGEST_SVG else None, png, inches
