if(NOT WORKBOOK_HAS_INSTRUCTOR_PACKAGES)
  return()
endif()
add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Each folder here is one program, and each of its files NAME_test.cpp the doctest suite NAME.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
foreach(test IN LISTS tests)
  string(REGEX MATCH "^(.*)/(.*)_test.cpp$" _ "${test}")
  set(folder ${CMAKE_MATCH_1})
  set(suite ${CMAKE_MATCH_2})
  set(program instructor_${folder}_tests)
  if(NOT TARGET ${program})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE workbook_teaching workbook_doctest_main)
    target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_compile_definitions(${program} PRIVATE
      "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
  endif()
  add_test(NAME instructor.${folder}.${suite} COMMAND ${program} --test-suite=${suite})
  set_tests_properties(instructor.${folder}.${suite} PROPERTIES
    LABELS unit SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

target_sources(instructor_grading_tests PRIVATE ../cli/pseudo_terminal.cpp ../cli/sandbox.cpp)
add_dependencies(instructor_grading_tests workbook_instructor workbook_warden grade_vector_add
  grade_vector_add_roundtrip)

add_dependencies(instructor_handout_tests workbook_cli workbook_instructor workbook_warden)
include(handout/ScaffoldGrader.cmake)
