"""TeX as MathJax reads it in Jupyter. Knows neither poker nor notebooks.

A formula is cut into tokens, its macros are expanded, and it is parsed into one MathML tree, from which both
the page and the PDF are set. What the parser does not know is an error, never a guess.
"""
