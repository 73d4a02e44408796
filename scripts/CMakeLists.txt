strbench_add_command(strbench-command strbench-worker
  ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR} ${PROJECT_VERSION})

if(STRBENCH_TESTS)
  set(reports ${PROJECT_BINARY_DIR}/Testing/pytest)
  add_custom_target(strbench-pytest
    COMMAND ${CMAKE_COMMAND} -E env STRBENCH_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
      ${STRBENCH_PYTHON} -m pytest -q --numprocesses auto --maxprocesses 8 --dist loadfile
      --junitxml=${reports}/pytest.xml
    COMMAND ${STRBENCH_PYTHON} scripts/tasks/skips.py ${reports}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
endif()

add_custom_target(strbench-findings
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}
    ${STRBENCH_PYTHON} -P scripts/tasks/findings.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
