"""Thin adaptors to parsers, and the cache of their work."""
