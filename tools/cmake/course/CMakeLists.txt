# Builds the graders of chapters that lie outside the checkout, against the workbook's own build. It
# is a project of its own, so that a mistake in one course breaks no other and not the workbook.
# Configure it with -C BUILD/course_settings.cmake, and the chapters' folders in WORKBOOK_CHAPTERS.
cmake_minimum_required(VERSION 3.25)
project(WorkbookCourse LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${WORKBOOK_ROOT}/tools/cmake")
include(CompilerOptions)
enable_testing()

add_library(workbook_grader_main OBJECT "${WORKBOOK_ROOT}/tools/grader/main/main.cpp")
target_include_directories(workbook_grader_main PUBLIC ${WORKBOOK_GRADER_INCLUDES})
target_compile_definitions(workbook_grader_main PUBLIC ${WORKBOOK_GRADER_DEFINITIONS})
target_compile_options(workbook_grader_main PUBLIC ${WORKBOOK_GRADER_OPTIONS})
target_link_libraries(workbook_grader_main PUBLIC ${WORKBOOK_GRADER_LIBRARIES})
target_precompile_headers(workbook_grader_main PRIVATE "${WORKBOOK_ROOT}/tests/harness/cases.hpp")
add_custom_target(workbook_worker_sim) # The workbook's build has the real one.

set(WORKBOOK_VARIANT starter)
set(WORKBOOK_SELFTEST ON)
include(Exercise)
foreach(chapter IN LISTS WORKBOOK_CHAPTERS)
  string(MD5 folder "${chapter}")
  add_subdirectory("${chapter}" "chapters/${folder}")
endforeach()

get_property(exercises GLOBAL PROPERTY WORKBOOK_EXERCISES)
file(WRITE "${PROJECT_BINARY_DIR}/exercises.json" "[${exercises}]\n")
