"""The same run on several machines. docs/fleet.md describes the steps."""
