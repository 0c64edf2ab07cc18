"""Exact numbers, formulas and polynomials. Knows no poker."""
