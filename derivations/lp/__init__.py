"""Exact linear programming over any ordered field. Knows no poker."""
