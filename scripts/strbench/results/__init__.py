"""The typed model of a result folder. docs/results.md describes the files."""
