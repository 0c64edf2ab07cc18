"""Games with symbols: formulas, and where they hold."""
