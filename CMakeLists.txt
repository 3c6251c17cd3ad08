cmake_minimum_required(VERSION 3.25)
# CUDA is not a project language: a grader compiles its answer when it runs, so that a file that
# does not compile fails its own test and never the build.
project(CudaWorkbook VERSION 0.1.0 LANGUAGES CXX)

set(WORKBOOK_VARIANT starter CACHE STRING "Which answers CTest grades: starter or solution")
set_property(CACHE WORKBOOK_VARIANT PROPERTY STRINGS starter solution)
option(WORKBOOK_SELFTEST "Add the workbook's own tests, labelled unit and selftest" OFF)
option(WORKBOOK_WERROR "Treat warnings as errors, in the workbook's own answers too" OFF)
option(WORKBOOK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/tools/cmake")
include(CompilerOptions)
include(CudaToolchain)
include(RealPrograms)
enable_testing()

find_package(CLI11 QUIET)
if(CLI11_FOUND AND EXISTS "${PROJECT_SOURCE_DIR}/tools/instructor")
  include(InstructorPackages)
endif()

add_subdirectory(tools/support)
add_subdirectory(tools/report)
add_subdirectory(tools/process)
add_subdirectory(tools/compile)
add_subdirectory(tools/device)
add_subdirectory(tools/runtime)
find_package(doctest REQUIRED)
add_subdirectory(tools/grader)
add_subdirectory(tools/book)
add_subdirectory(tests)

if(CLI11_FOUND)
  add_subdirectory(tools/cli)
  if(WORKBOOK_SELFTEST AND EXISTS "${PROJECT_SOURCE_DIR}/tests/cli")
    add_subdirectory(tests/cli)
  endif()
else()
  message(STATUS "CLI11 was not found: ./workbook is left out, and CTest still grades")
endif()

if(WORKBOOK_HAS_INSTRUCTOR_PACKAGES)
  add_subdirectory(tools/instructor)
  include(CourseSettings)
endif()

include(Exercise)
workbook_add_chapters()
workbook_write_manifest()

include(EditorSupport)
workbook_write_editor_commands()

include(Install)
