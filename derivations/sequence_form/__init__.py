"""A game as the sequence form, which every method works on."""
