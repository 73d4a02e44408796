"""One file that holds a run and the source that made it. docs/publishing.md has the format."""
