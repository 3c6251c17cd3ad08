find_package(doctest REQUIRED)

if(TARGET workbook_sim)
  add_subdirectory(harness)
endif()

if(WORKBOOK_SELFTEST)
  # doctest's main(), compiled once for all the unit tests.
  add_library(workbook_doctest_main STATIC doctest_main.cpp)
  target_link_libraries(workbook_doctest_main PUBLIC doctest::doctest)

  if(TARGET workbook_sim)
    add_subdirectory(harness_tests)
  endif()
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/simulator/CMakeLists.txt")
    add_subdirectory(simulator)
  endif()
endif()
