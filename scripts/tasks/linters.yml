# What `make lint` runs, pinned so that its verdict is the same everywhere.
channels: [conda-forge, nodefaults]
dependencies:
  - clang-22=22.1.0  # For its built-in headers, which clang-tidy needs.
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - mypy=1.20.0
  - ruff=0.16.9
  # For their types.
  - python=3.14.8
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - numpy=2.5.5
  - rich=15.0.0
  - scipy=1.18.1
