# One set of flags for everything, so that no contender is built better than another.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(STRBENCH_SANITIZE)
  set(STRBENCH_FLAGS -O1 -g1 -fsanitize=${STRBENCH_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${STRBENCH_SANITIZE})
  # Without this, abseil's hash tables get another layout than its installed library expects.
  list(APPEND STRBENCH_FLAGS -DNDEBUG_SANITIZER)
  # Newer abseil compares a function's address with null at compile time, which GCC refuses under
  # any of these three checks. Following a null pointer still crashes the test.
  find_package(absl REQUIRED)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND absl_VERSION VERSION_GREATER_EQUAL 20240722)
    list(APPEND STRBENCH_FLAGS -fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute)
  endif()
else()
  # Unaligned, two copies of one short loop can run at very different speeds.
  set(STRBENCH_FLAGS -O3 -DNDEBUG -falign-functions=64 -falign-loops=64)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # No folding of identical functions, which would merge the control with the baseline; and no
    # inlining budget for a file or a function, which makes a workload's code depend on what
    # precedes it.
    list(APPEND STRBENCH_FLAGS
      -fno-ipa-icf --param=inline-unit-growth=10000 --param=large-unit-insns=10000000
      --param=large-function-insns=100000)
  endif()
endif()

# Designated initialisers leave fields out on purpose.
add_compile_options(${STRBENCH_FLAGS} -Wall -Wextra -Wno-missing-field-initializers)
