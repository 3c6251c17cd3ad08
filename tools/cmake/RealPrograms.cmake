# The nvcc or g++ on PATH may be a wrapper, such as a site's script or ccache, around a program in
# another place. It is still the one that is called, but a sandbox must show what lies behind it.
#
#   WORKBOOK_REAL_NVCC            the nvcc in the toolkit
#   WORKBOOK_REAL_HOST_PROGRAMS   the compiler, the assembler and the linker that g++ comes down to

# Runs the command in ARGN, and finds the program that the pattern's group names in its output.
function(_workbook_reported_program result pattern suffix)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE said ERROR_VARIABLE said)
  set(${result} "" PARENT_SCOPE)
  if(said MATCHES "${pattern}")
    find_program(_workbook_found "${CMAKE_MATCH_1}${suffix}" NO_CACHE
      NO_DEFAULT_PATH PATHS ENV PATH)
    if(_workbook_found)
      set(${result} "${_workbook_found}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

_workbook_reported_program(WORKBOOK_REAL_NVCC " _HERE_=(/[^\n]*)" /nvcc
  "${WORKBOOK_NVCC}" ${WORKBOOK_NVCC_FLAGS} --dryrun -E -x cu /dev/null)
if(NOT WORKBOOK_REAL_NVCC)
  set(WORKBOOK_REAL_NVCC "${WORKBOOK_NVCC}")
endif()

_workbook_reported_program(WORKBOOK_REAL_HOST_PROGRAMS "COLLECT_GCC=([^\n]+)" ""
  "${CMAKE_CXX_COMPILER}" -v)
foreach(name as ld)
  _workbook_reported_program(_workbook_program "^([^\n]+)" ""
    "${CMAKE_CXX_COMPILER}" -print-prog-name=${name})
  list(APPEND WORKBOOK_REAL_HOST_PROGRAMS ${_workbook_program})
endforeach()

# Writes a header that lists the folders which nvcc says that it searches by itself.
function(workbook_write_toolchain_folders file)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env --unset=CPATH --unset=CPLUS_INCLUDE_PATH
            --unset=NVCC_PREPEND_FLAGS --unset=NVCC_APPEND_FLAGS LC_ALL=C
            "${WORKBOOK_NVCC}" ${WORKBOOK_NVCC_FLAGS} -E -Xcompiler=-v -x cu /dev/null
    OUTPUT_QUIET ERROR_VARIABLE said)
  if(NOT said MATCHES "#include <...> search starts here:(\n .*)\nEnd of search list")
    message(FATAL_ERROR "nvcc does not list its include folders. Run ./workbook doctor. It said:\n${said}")
  endif()
  string(REGEX REPLACE "\n ([^\n]*)" "\n    R\"folder(\\1)folder\"," folders "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT "${file}" @ONLY
       CONTENT "#pragma once\n\nconstexpr const char* toolchain_folders[] = {@folders@\n};\n")
endfunction()
