"""What `import derivations` adds to importing sympy."""

import compileall
from importlib import import_module
from pathlib import Path

from measuring import Run, duration, fresh, table, timed


def after_sympy() -> Run:
    before = timed(import_module, "sympy")
    return timed(import_module, "derivations")._replace(result=before.seconds)


def main() -> None:
    compileall.compile_dir(Path(__file__).parents[1] / "derivations", quiet=1)  # as an installer does
    run = fresh(after_sympy, runs=5)
    row = [duration(run.result), duration(run.seconds)]
    table(["`import sympy`", "then `import derivations`"], [row])
