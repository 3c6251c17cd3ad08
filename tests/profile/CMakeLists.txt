find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  return()
endif()

add_executable(profile_accuracy accuracy.cpp)
add_executable(profile_tests
  exercise_test.cpp program_test.cpp ../cli/sandbox.cpp)
target_link_libraries(profile_accuracy PRIVATE workbook_commands)
target_link_libraries(profile_tests PRIVATE workbook_commands workbook_doctest_main)
foreach(target profile_accuracy profile_tests)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${target} PRIVATE
    "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
  add_dependencies(${target} workbook_cli grade_vector_add)
endforeach()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(profile_tests PROPERTIES UNITY_BUILD ON)
endif()

# The graders must have been built.
add_executable(write_solution_times EXCLUDE_FROM_ALL solution_times.cpp)
target_link_libraries(write_solution_times PRIVATE workbook_commands)
add_custom_target(solution_times COMMAND write_solution_times)

add_test(NAME profile.accuracy COMMAND profile_accuracy h100 elements.cu histograms.cu)
foreach(suite exercise program)
  add_test(NAME profile.${suite} COMMAND profile_tests --test-suite=${suite})
endforeach()
set(tests profile.accuracy profile.exercise profile.program)
set_tests_properties(${tests} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
# A toolkit need not have it, but the workbook's own checks must not pass without it.
find_program(WORKBOOK_NVDISASM nvdisasm HINTS "${CUDAToolkit_BIN_DIR}")
if(NOT WORKBOOK_NVDISASM AND NOT WORKBOOK_WERROR)
  set_tests_properties(${tests} PROPERTIES DISABLED ON)
endif()
