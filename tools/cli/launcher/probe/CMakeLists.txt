# Lists in missing.txt the libraries that the workbook needs and CMake cannot find.
cmake_minimum_required(VERSION 3.25)
project(WorkbookProbe LANGUAGES CXX)

set(report "${CMAKE_BINARY_DIR}/missing.txt")
file(WRITE "${report}" "")

function(need package least debian_name)
  find_package(${package} QUIET ${ARGN})
  # Not every module of CMake's sets the version.
  if(NOT ${package}_FOUND OR (${package}_VERSION AND ${package}_VERSION VERSION_LESS least))
    file(APPEND "${report}" "${package} ${least} or later (Debian and Ubuntu: ${debian_name})\n")
  endif()
endfunction()

need(CLI11 2.1 libcli11-dev)
need(doctest 2.4 doctest-dev)
need(fmt 9 libfmt-dev)
need(hwy 1.0 libhwy-dev)
need(ICU 60 libicu-dev COMPONENTS uc)
need(LibXml2 2.9 libxml2-dev)
need(nlohmann_json 3.10 nlohmann-json3-dev)

include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/InstructorPackages.cmake" OPTIONAL)
