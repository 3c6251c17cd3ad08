# A student waits for this code to compile, and then it only waits for other programs. So it is not
# optimised, and it is compiled as one unit, which reads the heavy headers once.
add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp ../workspace/*/*.cpp)
add_library(workbook_commands STATIC ${sources})
target_include_directories(workbook_commands
  PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tools/workspace")
target_compile_definitions(workbook_commands PRIVATE
  "WORKBOOK_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
  "WORKBOOK_LAUNCHER=\"${PROJECT_SOURCE_DIR}/workbook\""
  "WORKBOOK_CMAKE=\"${CMAKE_COMMAND}\""
  "WORKBOOK_CTEST=\"${CMAKE_CTEST_COMMAND}\"")
target_link_libraries(workbook_commands PUBLIC workbook_compile)

add_executable(workbook_cli command_line.cpp main.cpp)
target_link_libraries(workbook_cli PRIVATE workbook_commands CLI11::CLI11)
target_compile_definitions(workbook_cli PRIVATE "WORKBOOK_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(workbook_cli PROPERTIES
  OUTPUT_NAME workbook RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
