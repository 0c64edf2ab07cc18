"""What a cell computed, apart from how it was drawn. `check` compares only this."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nbformat import NotebookNode

from derivations import claims
from derivations.article import outputs as article

_PICTURES = {"image/png", "image/jpeg", "image/svg+xml", "application/pdf"}


def computed(outputs: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    for output in outputs:
        if "data" not in output:
            yield output
        elif data := _computed(output["data"], output.get("metadata", {})):
            yield NotebookNode(output, data=data)


def _computed(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> dict[str, Any]:
    if claims.MIME in data:
        return {claims.MIME: data[claims.MIME]}
    if article.MIME in data:  # a preview repeats a caption, for Jupyter
        return {} if data[article.MIME].get("kind") == "preview" else {article.MIME: data[article.MIME]}
    rest = {kind: content for kind, content in data.items() if kind not in _PICTURES}
    sized = any("width" in metadata.get(kind, ()) for kind in _PICTURES)
    if rest.keys() == {"text/plain"} != data.keys() and (sized or rest["text/plain"].startswith("<Figure")):
        return {"picture": "a picture"}  # its text only describes the drawing
    return rest
