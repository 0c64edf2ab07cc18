"""[0, 1] games, in which a hand is any number from 0 to 1."""
