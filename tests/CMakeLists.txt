find_package(GTest REQUIRED)

# Each folder is one program. strbench_add_contender adds the conformance tests to its family's.
function(strbench_add_test FOLDER)
  file(GLOB sources CONFIGURE_DEPENDS ${FOLDER}/*.cpp)
  add_executable(${FOLDER}_test ${sources})
  target_link_libraries(${FOLDER}_test PRIVATE GTest::gtest_main ${ARGN})
  add_test(NAME ${FOLDER} COMMAND ${FOLDER}_test --gtest_brief=1)
endfunction()

# Kernels

# Strings

# Object models

# Workloads and the worker
