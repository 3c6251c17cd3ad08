find_package(nlohmann_json REQUIRED)

if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness_tests ${sources})
target_link_libraries(harness_tests PRIVATE workbook_harness nlohmann_json::nlohmann_json)
list(JOIN CMAKE_PREFIX_PATH ":" prefixes)
target_compile_definitions(harness_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  CMAKE_PROGRAM="${CMAKE_COMMAND}" GENERATOR="${CMAKE_GENERATOR}" PREFIX_PATH="${prefixes}")
add_dependencies(harness_tests grade_vector_add grade_reduce_shuffle grade_vector_add_roundtrip
  grade_add_fast workbook_warden workbook_worker_gpu)

# The suites that compile answers are slow, so CTest gets them apart and can run them side by side.
foreach(suite logic process buffers build-problems mishaps marks explanations saved-files
              later-rounds hosts-part tampering untrusted-view untrusted-limits)
  add_test(NAME harness.${suite} COMMAND harness_tests --test-suite=${suite})
  set_tests_properties(harness.${suite} PROPERTIES
    LABELS unit SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
