"""Stands in for the top of the `lit` package."""

__version__ = "23.1.8"
__versioninfo__ = (23, 1, 8)
