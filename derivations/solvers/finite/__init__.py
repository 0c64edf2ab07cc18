"""Games with separate hands: exactly, in floats, and by CFR."""
