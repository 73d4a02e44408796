# Every contender. Tests, runs, plots and colours follow from this list, in this order.

# Ruby's strings

# Strings of one- and two-byte units

# Other people's strings
strbench_add_contender(std impls/peers/std_string.h strbench::StdString PEER HEAVY CONTROL
  ABOUT "std::string holding UTF-8, behind an adapter that caches only an all-ASCII bit.")

# Object models

# Ways to choose a coder

# Kernels
include(${CMAKE_CURRENT_LIST_DIR}/Kernels.cmake)
