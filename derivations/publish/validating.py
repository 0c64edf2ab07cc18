"""nbval on one notebook, in a process of its own: `python -m derivations.publish.validating NAME.ipynb`.

It prints the first cell whose outputs are not the stored ones, and exits with 1.
"""

import io
import os
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from derivations.claims import read_record
from derivations.publish.computed import computed
from derivations.publish.pairs import Pair
from derivations.publish.running import ADDRESS, without_colour


class _Plugin:
    """Makes nbval collect one notebook and run it as a build does."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.failure: str | None = None

    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        return collection_path.name != self.pair.ipynb.name

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Any:
        """nbval itself passes over an extension in capitals."""
        from nbval.plugin import IPyNbFile

        return None if file_path.suffix == ".ipynb" else IPyNbFile.from_parent(parent, path=file_path)

    def pytest_itemcollected(self, item: Any) -> None:
        item.output_timeout = 60
        if item.cell_num == 0:
            item.parent.skip_compare += ("stderr",)
            item.parent.sanitize_patterns[ADDRESS] = ""
        compare = item.compare_outputs
        item.compare_outputs = lambda fresh, stored: compare(computed(fresh, stored), computed(stored))
        # nbval's markers may exempt a cell, but never a claim.
        if any(map(read_record, item.cell.outputs)):
            item.options.update(skip=False, check=True)

    def pytest_runtest_call(self, item: Any) -> None:
        # Without its history, IPython does not see the semicolon that hides a cell's value.
        kernel = item.parent.kernel
        kernel.execute_cell_input = partial(kernel.kc.execute, store_history=True, stop_on_error=False)

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[None]) -> None:
        error = call.excinfo and call.excinfo.value
        place = self.pair.locate(node.cell_num + 1, node.cell) if hasattr(node, "cell") else self.pair.ipynb
        self.failure = without_colour(f"{place}: {error}\n{getattr(error, 'inner_traceback', None) or ''}")
        if "outputs differ" in str(error):
            self.failure += "\nIf the new outputs are right, store them with `derivations build --force`."


def _validate(pair: Pair) -> str | None:
    """What is wrong, or None. No configuration, conftest.py or plugin of the user's takes part."""
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    plugin, log = _Plugin(pair), io.StringIO()
    isolated = ["-c", os.devnull, "--rootdir=.", "--noconftest", "-p", "no:cacheprovider"]
    # The folder is named, not the file: pytest would take brackets in a path for a test's parameters.
    os.chdir(pair.ipynb.parent)
    with redirect_stdout(log):
        status = pytest.main(
            [*isolated, "-p", "nbval.plugin", "--nbval", "--nbval-current-env", "-x", "."], [plugin]
        )
    return None if status == pytest.ExitCode.OK else plugin.failure or log.getvalue()


if __name__ == "__main__":
    if failure := _validate(Pair(Path(sys.argv[1]))):
        print(failure.strip())
        sys.exit(1)
