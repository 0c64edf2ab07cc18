"""A game in, a Solution out."""

from derivations.errors import Unproved
from derivations.solutions.solution import Solution
from derivations.solvers.evaluate import evaluate
from derivations.solvers.sizing.global_optimum import OnlyALimit
from derivations.solvers.sizing.optimize import optimize
from derivations.solvers.solve import solve

__all__ = ["OnlyALimit", "Solution", "Unproved", "evaluate", "optimize", "solve"]
