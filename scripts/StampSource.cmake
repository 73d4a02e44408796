# Writes VERSION, and the commit and state of the tree at SOURCE, to OUTPUT as JSON.

set(commit null)
set(clean null)
# Without its own .git, the tree may be a copy inside somebody else's repository.
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} rev-parse HEAD
    OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status ERROR_QUIET)
  if(status EQUAL 0)
    set(commit \"${hash}\")
    execute_process(COMMAND git -C ${SOURCE} status --porcelain OUTPUT_VARIABLE changes)
    if(changes STREQUAL "")
      set(clean true)
    else()
      set(clean false)
    endif()
  endif()
endif()
file(WRITE ${OUTPUT} "{\"version\": \"${VERSION}\", \"commit\": ${commit}, \"clean\": ${clean}}\n")
