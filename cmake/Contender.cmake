# strbench_add_contender(NAME HEADER TYPE [FAMILY family] [NAMESPACE namespace] [ABOUT text]
#                        [PEER] [ON_REQUEST] [HEAVY] [CONTROL])
#
# Adds TYPE, from HEADER, to the worker with every workload of its family, and to the tests.
#
#   FAMILY      a folder of workloads/; `strings` by default
#   NAMESPACE   the family's namespace within strbench, if that is not its name
#   PEER        other people's code, behind an adapter
#   ON_REQUEST  runs only when --impl selects it
#   HEAVY       also runs the default profile's costliest groups
#   CONTROL     some workload's baseline, so it is compiled a second time as `control`
function(strbench_add_contender NAME HEADER TYPE)
  cmake_parse_arguments(PARSE_ARGV 3 ARG "PEER;ON_REQUEST;HEAVY;CONTROL" "FAMILY;NAMESPACE;ABOUT" "")
  if(NOT ARG_FAMILY)
    set(ARG_FAMILY strings)
  endif()
  if(NOT ARG_NAMESPACE)
    set(ARG_NAMESPACE ${ARG_FAMILY})
  endif()
  set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(generated ${strbench_BINARY_DIR}/contenders)
  string(MAKE_C_IDENTIFIER ${NAME} IDENTIFIER)
  string(TOLOWER "${ARG_PEER}" PEER)
  string(TOLOWER "${ARG_ON_REQUEST}" ON_REQUEST)
  string(TOLOWER "${ARG_HEAVY}" HEAVY)

  # The position in the list fixes the contender's colour and marker in every report.
  get_property(earlier GLOBAL PROPERTY STRBENCH_CONTENDERS)
  list(LENGTH earlier POSITION)
  set_property(GLOBAL APPEND PROPERTY STRBENCH_CONTENDERS ${NAME})
  if(STRBENCH_ONLY AND NOT NAME IN_LIST STRBENCH_ONLY)
    return()
  endif()

  if(TARGET strbench_contenders)
    get_target_property(sources strbench_contenders SOURCES)
    if(NOT ${generated}/${ARG_FAMILY}.family.cpp IN_LIST sources)
      configure_file(${templates}/family.cpp.in ${generated}/${ARG_FAMILY}.family.cpp @ONLY)
      target_sources(strbench_contenders PRIVATE ${generated}/${ARG_FAMILY}.family.cpp)
    endif()
    configure_file(${templates}/contender.cpp.in ${generated}/${NAME}.cpp @ONLY)
    target_sources(strbench_contenders PRIVATE ${generated}/${NAME}.cpp)
    if(ARG_CONTROL)
      configure_file(${templates}/control.cpp.in ${generated}/${NAME}.control.cpp @ONLY)
      target_sources(strbench_contenders PRIVATE ${generated}/${NAME}.control.cpp)
    endif()
  endif()
  if(TARGET ${ARG_FAMILY}_test)
    configure_file(${templates}/conformance.cpp.in ${generated}/${NAME}.test.cpp @ONLY)
    target_sources(${ARG_FAMILY}_test PRIVATE ${generated}/${NAME}.test.cpp)
  endif()
endfunction()
