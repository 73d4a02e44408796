"""One module for each of cli.COMMANDS, with `configure(parser)` and `execute(arguments)`.

numpy, scipy and matplotlib are imported only inside the functions that need them. They are slow to
load, numpy starts threads, and a large process is slower to fork for each worker.
"""
