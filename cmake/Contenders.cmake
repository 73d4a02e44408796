# Every contender. Tests, runs, plots and colours follow from this list, in this order.

# Ruby's strings

# Strings of one- and two-byte units

# Other people's strings

# Object models

# Ways to choose a coder

# Kernels
include(${CMAKE_CURRENT_LIST_DIR}/Kernels.cmake)
