# The kernels' own build settings.

# `scalar` and `word` show what a CPU does without vectors, so the compiler may neither vectorise
# their loops nor replace them with calls to libc.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(plain_loops -fno-tree-vectorize -fno-tree-slp-vectorize -fno-tree-loop-distribute-patterns)
else()
  set(plain_loops -fno-vectorize -fno-slp-vectorize -fno-builtin)
endif()
set_source_files_properties(
  ${PROJECT_SOURCE_DIR}/impls/kernels/scalar.cpp ${PROJECT_SOURCE_DIR}/impls/kernels/word.cpp
  TARGET_DIRECTORY strbench_impls PROPERTIES COMPILE_OPTIONS "${plain_loops}")
