cmake_minimum_required(VERSION 3.25)
project(strbench VERSION 0.1.0 LANGUAGES CXX)

option(STRBENCH_WORKER "Build the worker and the strbench command" ${PROJECT_IS_TOP_LEVEL})
option(STRBENCH_TESTS "Build the C++ tests" OFF)
set(STRBENCH_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
set(STRBENCH_ONLY "" CACHE STRING "Build only these contenders, for a quick turn-round")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Flags.cmake)
include(cmake/Contender.cmake)

add_subdirectory(impls)
if(STRBENCH_WORKER)
  add_subdirectory(workloads)
  add_subdirectory(benches)
  add_subdirectory(scripts)
endif()
if(STRBENCH_TESTS)
  enable_testing()
endif()
add_subdirectory(tests)

include(cmake/Contenders.cmake)
strbench_close_contenders()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
