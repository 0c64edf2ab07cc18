"""What a cell's tags and comments ask for, read the same way by `build` and `check`."""

import re
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def is_marked(cell: Mapping[str, Any], marker: str) -> bool:
    """With one of nbval's markers, such as NBVAL_SKIP: as a comment on a line of its own, or as a tag."""
    tags = {tag.upper().replace("-", "_") for tag in cell.get("metadata", {}).get("tags", ())}
    return marker in tags or bool(re.search(rf"^\s*#+\s*{marker}\s*$", "".join(cell["source"]), re.MULTILINE))


def may_raise(cell: Mapping[str, Any]) -> bool:
    return "raises-exception" in cell.get("metadata", {}).get("tags", ()) or is_marked(
        cell, "NBVAL_RAISES_EXCEPTION"
    )
