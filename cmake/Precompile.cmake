# Most files are short, and would spend much of their time on the standard library's headers.
# clang-tidy reads each file without these, so a missing #include is still found.

find_package(absl REQUIRED)
find_package(Threads REQUIRED)

set(headers ${PROJECT_BINARY_DIR}/headers.cpp)
file(CONFIGURE OUTPUT ${headers} CONTENT "")
add_library(strbench_headers OBJECT ${headers})
target_link_libraries(strbench_headers PRIVATE absl::flat_hash_map Threads::Threads)
target_precompile_headers(strbench_headers PRIVATE
  <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstring> <functional> <map>
  <memory> <mutex> <numeric> <optional> <span> <stdexcept> <string> <string_view> <thread>
  <unordered_map> <unordered_set> <variant> <vector>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>)

foreach(target strbench_impls strbench_workloads strbench_benches strbench_contenders
    string_costs_test workloads_test worker_test strbench-faulty-worker)
  if(TARGET ${target})
    target_precompile_headers(${target} REUSE_FROM strbench_headers)
  endif()
endforeach()
