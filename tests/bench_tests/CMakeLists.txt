find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  return()
endif()

add_executable(bench_tests
  command_test.cpp figures_test.cpp timing_test.cpp ../cli/sandbox.cpp ../harness_tests/main.cpp)
target_link_libraries(bench_tests PRIVATE workbook_harness workbook_commands)
target_compile_definitions(bench_tests PRIVATE
  "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(bench_tests
  workbook_cli workbook_worker_gpu grade_vector_add grade_saxpy_grid_stride)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(bench_tests PROPERTIES UNITY_BUILD ON)
endif()

foreach(suite command figures timing)
  add_test(NAME bench.${suite} COMMAND bench_tests --test-suite=${suite})
  set_tests_properties(bench.${suite} PROPERTIES
    LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
