"""Compares result folders. docs/compare.md describes the method."""
