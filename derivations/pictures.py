"""Gives an object its picture in a notebook. matplotlib is loaded when the first one is shown."""

from __future__ import annotations

import base64
import warnings

from derivations.sheets import Sheet, as_html, as_markdown


class CannotDraw(ValueError):
    """There is no such picture of this object."""


class Pictured:
    """Shows as its text, and then as the picture that `figures.glance` draws of it."""

    def _has_picture(self) -> bool:
        return True

    def _words(self) -> Sheet:
        """What Jupyter shows in place of the plain text, if anything."""
        return []

    def _picture(self) -> tuple[bytes, str] | None:
        """The picture, and what it shows. None where there is none, for the text says it all."""
        from derivations.figures.glance import glance

        if not self._has_picture():
            return None
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)  # a missing glyph, or no room for the labels
                return glance(self)
        except CannotDraw:
            return None
        except Exception as error:  # noqa: BLE001 (it is reported, and the text is still shown)
            warnings.warn(f"the picture could not be drawn: {error}", stacklevel=2)
            return None

    def _repr_png_(self) -> bytes | None:
        return picture[0] if (picture := self._picture()) else None

    def _ipython_display_(self) -> None:
        """Two outputs, since Jupyter draws one form of each."""
        from IPython.display import display

        words, picture, sheet = {"text/plain": repr(self)}, self._picture(), self._words()
        if picture and not sheet:  # the picture takes the place of a tree in text
            rows = str(self).splitlines()
            sheet = [["; ".join(row.strip() for row in rows if row.lstrip()[:1] not in "├│└")]]
        if sheet:
            words |= {"text/html": as_html(sheet), "text/markdown": as_markdown(sheet)}
        display(words, raw=True)
        if picture:
            png, alt = picture
            size = {"width": round(int.from_bytes(png[16:20]) * 96 / 110)}
            bundle = {"image/png": base64.b64encode(png).decode(), "text/plain": alt}
            display(bundle, metadata={"image/png": size}, raw=True)
