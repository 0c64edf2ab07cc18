"""The best sizes for one player."""
