# A handout has the harness alone.
if(WORKBOOK_SELFTEST AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/doctest_main.cpp")
  # doctest's main(), compiled once for all the unit tests.
  add_library(workbook_doctest_main STATIC doctest_main.cpp)
  target_link_libraries(workbook_doctest_main PUBLIC doctest::doctest)

  file(GLOB suites CONFIGURE_DEPENDS *_tests/CMakeLists.txt)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
  add_subdirectory(simulator)
  add_subdirectory(profile)
endif()
