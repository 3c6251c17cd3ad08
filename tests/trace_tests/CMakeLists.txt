find_package(nlohmann_json REQUIRED)

add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(trace_tests ${sources})
target_link_libraries(trace_tests
  PRIVATE workbook_harness nlohmann_json::nlohmann_json)
target_compile_definitions(trace_tests PRIVATE
  "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(trace_tests workbook_cli grade_vector_add grade_transpose_naive
  grade_transpose_padded grade_transpose_tiled)

foreach(suite logic command browser)
  add_test(NAME trace.${suite} COMMAND trace_tests --test-suite=${suite})
  set_tests_properties(trace.${suite} PROPERTIES
    LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# The page is tried in Chromium, where there is one.
find_program(WORKBOOK_CHROMIUM NAMES chromium chromium-browser google-chrome)
target_compile_definitions(trace_tests PRIVATE "CHROMIUM=\"${WORKBOOK_CHROMIUM}\"")
if(NOT WORKBOOK_CHROMIUM)
  set_tests_properties(trace.browser PROPERTIES DISABLED ON)
endif()
