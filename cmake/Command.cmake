# The `strbench` command: a launcher for the Python package, beside the worker that it drives.
include_guard(GLOBAL)

# The first python3 on PATH is often not the one that has the distribution's modules.
function(strbench_has_modules RESULT PYTHON)
  execute_process(
    COMMAND ${PYTHON} -c "import sys, jinja2, matplotlib, rich, scipy; assert sys.hexversion >= 0x30b0000"
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${RESULT} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Adds TARGET, which builds WORKER and leaves the command beside it, in FOLDER. ROOT is strbench's
# source. The target's property OUTSIDE_FILES lists any other source that went into the worker.
function(strbench_add_command TARGET WORKER FOLDER ROOT VERSION)
  find_program(STRBENCH_PYTHON python3 VALIDATOR strbench_has_modules
    DOC "The interpreter that runs the strbench command")
  if(NOT STRBENCH_PYTHON)
    message(FATAL_ERROR "The strbench command needs Python 3.11 or later with jinja2, matplotlib, "
      "rich and scipy. `make build` installs them; -DSTRBENCH_PYTHON=PATH names an interpreter.")
  endif()

  set(WORKER_FOLDER ${FOLDER})
  set(MODULES ${ROOT}/scripts)
  configure_file(${ROOT}/scripts/strbench.in ${FOLDER}/strbench @ONLY)

  # Results name the source that was built, which need not be what is there when they are made.
  add_custom_target(${TARGET} ALL
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${MODULES}
      ${STRBENCH_PYTHON} -B -P -m strbench.archive.snapshot ${ROOT} ${VERSION} ${FOLDER}
      "$<TARGET_PROPERTY:${TARGET},OUTSIDE_FILES>"
    COMMENT "Packing the source" COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(${TARGET} ${WORKER})
endfunction()
