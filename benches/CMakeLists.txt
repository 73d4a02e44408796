find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(strbench_benches STATIC ${sources})
target_link_libraries(strbench_benches
  PUBLIC strbench_workloads
  PRIVATE benchmark::benchmark hwy::hwy ${CMAKE_DL_LIBS}
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

list(JOIN STRBENCH_FLAGS " " flags)
string(STRIP "${CMAKE_CXX_FLAGS} ${flags}" flags)
set_property(SOURCE protocol/build_facts.cpp PROPERTY COMPILE_DEFINITIONS
  STRBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  STRBENCH_FLAGS="${flags}"
  STRBENCH_ARCHITECTURE="${CMAKE_SYSTEM_PROCESSOR}"
  STRBENCH_BENCHMARK_VERSION="${benchmark_VERSION}")
# Nothing in these is timed, and JSON is slow to optimise.
set_source_files_properties(protocol/catalogue.cpp protocol/conduct.cpp protocol/export.cpp
  protocol/inputs.cpp protocol/measure.cpp protocol/serve.cpp user_files.cpp
  PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# An object library, since nothing refers to the files that enrol contenders.
add_library(strbench_contenders OBJECT)
target_link_libraries(strbench_contenders PUBLIC strbench_benches)
add_library(strbench::contenders ALIAS strbench_contenders)

add_library(strbench_main OBJECT main.cpp)
target_link_libraries(strbench_main PUBLIC strbench_benches)
add_library(strbench::main ALIAS strbench_main)

add_executable(strbench-worker)
target_link_libraries(strbench-worker PRIVATE strbench_main strbench_contenders)
