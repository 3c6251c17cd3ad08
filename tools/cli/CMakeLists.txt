find_package(Threads REQUIRED)

# A student waits for this code to compile, and then it only waits for other programs. So it is not
# optimised, and it is compiled as one unit, which reads the heavy headers once.
add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(workbook_commands STATIC
  check/grader.cpp check/record.cpp check/verdicts_json.cpp check/verdicts_text.cpp
  commands/check.cpp commands/hint.cpp commands/list.cpp commands/next.cpp commands/run.cpp
  commands/selftest.cpp
  course/build.cpp course/hints.cpp course/nearest_match.cpp course/progress.cpp
  course/selection.cpp course/workspace.cpp
  run/compile.cpp run/compiler_messages.cpp run/counters_table.cpp run/cuda_libraries.cpp
  run/linker_messages.cpp run/outcome.cpp run/report_json.cpp
  system/files.cpp system/parallel.cpp system/process.cpp system/status_line.cpp)
target_include_directories(workbook_commands PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(workbook_commands PRIVATE
  "WORKBOOK_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
  "WORKBOOK_CMAKE=\"${CMAKE_COMMAND}\""
  "WORKBOOK_CTEST=\"${CMAKE_CTEST_COMMAND}\"")
target_link_libraries(workbook_commands PUBLIC workbook_support Threads::Threads)

add_executable(workbook_cli command_line.cpp main.cpp)
target_link_libraries(workbook_cli PRIVATE workbook_commands CLI11::CLI11)
set_target_properties(workbook_cli PROPERTIES
  OUTPUT_NAME workbook RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
