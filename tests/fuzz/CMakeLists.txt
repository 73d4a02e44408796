# Each NAME_fuzz.cpp is one libFuzzer program, which `make fuzz` builds and runs.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(STRBENCH_SANITIZE MATCHES "fuzzer")
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # This only shows the file to the linter.
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(${name} PRIVATE strbench::impls)
endforeach()

if(TARGET hybrid_fuzz)
  target_link_libraries(hybrid_fuzz PRIVATE strbench::string_suite)
endif()
