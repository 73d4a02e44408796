# The string conformance suite is installed with the worker, for other projects' strings.
if(STRBENCH_TESTS OR STRBENCH_WORKER)
  file(GLOB suite_sources CONFIGURE_DEPENDS strings/suite/*.cpp)
  add_library(strbench_string_suite STATIC ${suite_sources})
  add_library(strbench::string_suite ALIAS strbench_string_suite)
  target_link_libraries(strbench_string_suite PUBLIC strbench::impls)
  # It only makes virtual calls and compares their results, and is slow to optimise further.
  if(NOT STRBENCH_SANITIZE)
    target_compile_options(strbench_string_suite PRIVATE -O1)
  endif()
endif()
if(NOT STRBENCH_TESTS)
  return()
endif()

find_package(GTest REQUIRED)

# Each folder is one program. strbench_add_contender adds the conformance tests to its family's.
function(strbench_add_test FOLDER)
  file(GLOB sources CONFIGURE_DEPENDS ${FOLDER}/*.cpp)
  if(NOT sources)
    message(FATAL_ERROR "tests/${FOLDER} has no tests.")
  endif()
  add_executable(${FOLDER}_test ${sources})
  target_link_libraries(${FOLDER}_test PRIVATE GTest::gtest_main ${ARGN})
  if(STRBENCH_SANITIZE)
    # Compiling GoogleTest's templates takes far longer than the tests do. So they are not
    # optimised, and the contenders' generated files share one copy.
    target_compile_options(${FOLDER}_test PRIVATE -O0)
    set_target_properties(${FOLDER}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
  add_test(NAME ${FOLDER} COMMAND ${FOLDER}_test --gtest_brief=1)
endfunction()

# Kernels
strbench_add_test(kernels strbench_impls)
add_subdirectory(fuzz)

# Strings
strbench_add_test(strings strbench::string_suite)
strbench_add_test(string_threads strbench::impls)
# It counts allocations as the worker does, and is too large to run under sanitizers.
if(STRBENCH_WORKER AND NOT STRBENCH_SANITIZE)
  strbench_add_test(string_costs strbench_benches)
  target_sources(string_costs_test PRIVATE strings/suite/small_stack.cpp)
  set_tests_properties(string_costs PROPERTIES TIMEOUT 120)
endif()

# Ways to choose a coder
strbench_add_test(coders strbench::impls)

# Object models
strbench_add_test(objects strbench::impls)
# Newer abseil poisons a table's slots in its headers, and counts on its library to undo that, which
# one built without ASan does not.
if(STRBENCH_SANITIZE AND absl_VERSION VERSION_GREATER_EQUAL 20240722)
  set_tests_properties(strings objects PROPERTIES ENVIRONMENT ASAN_OPTIONS=allow_user_poisoning=0)
endif()
# A sanitized build has no workloads library, so the threaded workloads are compiled in.
find_package(ZLIB REQUIRED)
strbench_add_test(object_threads strbench::impls ZLIB::ZLIB)
foreach(source sink spec inputs/checksum inputs/prose inputs/unicode
    objects/apsp objects/crew objects/race objects/radix_sort)
  target_sources(object_threads_test PRIVATE ${PROJECT_SOURCE_DIR}/workloads/${source}.cpp)
endforeach()

# Workloads and the worker
if(STRBENCH_WORKER)
  strbench_add_test(workloads strbench_workloads ZLIB::ZLIB)
  strbench_add_test(worker strbench_contenders)
  add_executable(strbench-faulty-worker faulty/faulty_worker.cpp)
  target_link_libraries(strbench-faulty-worker PRIVATE strbench_main)
endif()
