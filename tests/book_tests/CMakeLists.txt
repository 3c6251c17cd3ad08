if(NOT CLI11_FOUND)
  return()
endif()

# Graders of the made-up exercises in docs/findings. A grader looks for its manifest one folder up.
set(made_up_course "${CMAKE_CURRENT_BINARY_DIR}/course")
foreach(name negate print_squares)
  add_executable(book_grade_${name} exercises/${name}.cpp)
  target_include_directories(book_grade_${name} PRIVATE "${PROJECT_SOURCE_DIR}/docs/findings")
  target_link_libraries(book_grade_${name} PRIVATE workbook_grader_main)
  target_precompile_headers(book_grade_${name} REUSE_FROM workbook_grader_main)
  set_target_properties(book_grade_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${made_up_course}/graders")
  add_dependencies(book_grade_${name} workbook_worker_sim)
endforeach()

add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(book_tests ${sources} ../harness_tests/main.cpp ../trace_tests/browser.cpp)
target_link_libraries(book_tests PRIVATE workbook_commands workbook_harness)
target_compile_definitions(book_tests PRIVATE
  "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\""
  "MADE_UP_COURSE=\"${made_up_course}\"")
add_dependencies(book_tests workbook_cli workbook_sim workbook_warden
  book_grade_negate book_grade_print_squares)

foreach(suite browser findings pages site)
  add_test(NAME book.${suite} COMMAND book_tests --test-suite=${suite}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(book.${suite} PROPERTIES
    LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

find_program(DOXYGEN_EXECUTABLE doxygen)
if(DOXYGEN_EXECUTABLE AND TARGET workbook_book)
  add_dependencies(book_tests workbook_book)
else()
  set_tests_properties(book.browser book.pages book.site PROPERTIES DISABLED ON)
endif()
find_program(WORKBOOK_CHROMIUM NAMES chromium chromium-browser google-chrome)
target_compile_definitions(book_tests PRIVATE "CHROMIUM=\"${WORKBOOK_CHROMIUM}\"")
if(NOT WORKBOOK_CHROMIUM)
  set_tests_properties(book.browser PROPERTIES DISABLED ON)
endif()
