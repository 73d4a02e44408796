# The `strbench` command: a launcher for the Python package beside this file.

# The first python3 on PATH is often not the one that has the distribution's modules.
function(strbench_has_modules RESULT PYTHON)
  execute_process(
    COMMAND ${PYTHON} -c "import sys, jinja2, matplotlib, rich, scipy; assert sys.hexversion >= 0x30b0000"
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${RESULT} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(STRBENCH_PYTHON python3 VALIDATOR strbench_has_modules
  DOC "The interpreter that runs the strbench command")
if(NOT STRBENCH_PYTHON)
  message(FATAL_ERROR "The strbench command needs Python 3.11 or later with jinja2, matplotlib, "
    "rich and scipy. `make build` installs them; -DSTRBENCH_PYTHON=PATH names an interpreter.")
endif()

configure_file(strbench.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/strbench @ONLY)

# Results name the commit that was built, which need not be the one checked out when they are made.
add_custom_target(strbench-command ALL
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/strbench-source.json
    -P ${CMAKE_CURRENT_SOURCE_DIR}/StampSource.cmake
  COMMENT "Noting the commit" VERBATIM)
add_dependencies(strbench-command strbench-worker)

if(STRBENCH_TESTS)
  add_custom_target(strbench-pytest
    COMMAND ${CMAKE_COMMAND} -E env STRBENCH_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
      ${STRBENCH_PYTHON} -m pytest -q
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
endif()
