# Trims a build for scripts/tasks/cross.sh, which tests one string of each family. Those call every
# kernel between them, so the other strings are left out, and only the kernels are fully optimised.

function(strbench_leave_out TARGET PATTERN)
  get_target_property(sources ${TARGET} SOURCES)
  list(FILTER sources EXCLUDE REGEX "${PATTERN}")
  set_target_properties(${TARGET} PROPERTIES SOURCES "${sources}")
endfunction()

function(strbench_trim_cross_tests)
  strbench_leave_out(strbench_impls "/impls/(objects|coders|.*(cons|rope|clr|cord|hybrid))")
  strbench_leave_out(strings_test "/tests/strings/(compact|cons|faulty|flat|hybrid|rope)[^/]*$")
  foreach(target strbench_impls kernels_test strings_test)
    target_compile_options(${target} PRIVATE -O1)
  endforeach()
  file(GLOB kernels ${PROJECT_SOURCE_DIR}/impls/kernels/*.cpp)
  set_property(SOURCE ${kernels} TARGET_DIRECTORY strbench_impls APPEND PROPERTY COMPILE_OPTIONS -O3)
endfunction()

cmake_language(DEFER CALL strbench_trim_cross_tests)
