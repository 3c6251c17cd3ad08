# Looks for the libraries that only the instructors' commands need. If all are there, it sets
# WORKBOOK_HAS_INSTRUCTOR_PACKAGES and makes the target workbook_instructor_packages. Those that are
# not are listed in instructor_missing.txt, where the launcher and the program read them.

set(WORKBOOK_INSTRUCTOR_PREFIX "" CACHE PATH "A conda environment with their libraries")

function(_workbook_add_instructor_packages)
  add_library(workbook_instructor_packages INTERFACE)
  # The target has had its namespace since yaml-cpp 0.8.
  target_link_libraries(workbook_instructor_packages INTERFACE LibArchive::LibArchive
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

  # Where GNU libiconv lies beside libarchive, as in conda, its iconv.h hides the C library's.
  if(EXISTS "${LibArchive_INCLUDE_DIR}/../lib/libiconv.so")
    get_filename_component(iconv "${LibArchive_INCLUDE_DIR}/../lib/libiconv.so" ABSOLUTE)
    target_link_libraries(workbook_instructor_packages INTERFACE "${iconv}")
  endif()
  if(WORKBOOK_INSTRUCTOR_PREFIX)
    # Its libraries may need a newer libstdc++ than the compiler's. They bring it when they run.
    target_link_options(workbook_instructor_packages INTERFACE LINKER:--allow-shlib-undefined)
  endif()
endfunction()

function(_workbook_find_instructor_packages)
  list(PREPEND CMAKE_PREFIX_PATH ${WORKBOOK_INSTRUCTOR_PREFIX})
  # conda's compiler has a C library of its own, which the machine's headers must not hide.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  if(EXISTS "${compiler_folder}/../conda-meta")
    get_filename_component(compiler_prefix "${compiler_folder}/.." ABSOLUTE)
    list(APPEND CMAKE_PREFIX_PATH "${compiler_prefix}")
    set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
    set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
  endif()
  if(LibArchive_LIBRARY AND NOT EXISTS "${LibArchive_LIBRARY}") # It has been uninstalled.
    unset(LibArchive_LIBRARY CACHE)
    unset(LibArchive_INCLUDE_DIR CACHE)
  endif()

  find_package(LibArchive QUIET)
  find_package(yaml-cpp 0.7 QUIET)
  set(missing "")
  if(NOT LibArchive_FOUND)
    string(APPEND missing "libarchive\n")
  endif()
  if(NOT yaml-cpp_FOUND)
    string(APPEND missing "yaml-cpp\n")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/instructor_missing.txt" "${missing}")
  if(missing STREQUAL "")
    _workbook_add_instructor_packages()
    set(WORKBOOK_HAS_INSTRUCTOR_PACKAGES ON PARENT_SCOPE)
  endif()
endfunction()

_workbook_find_instructor_packages()
