find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the graders and ./workbook both need. A first verdict waits for it, so it is compiled as one
# unit and not optimised.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(workbook_support STATIC ${sources})
target_include_directories(workbook_support PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(workbook_support PUBLIC workbook_report fmt::fmt nlohmann_json::nlohmann_json
  Threads::Threads)
target_compile_options(workbook_support PRIVATE -O0)
set_target_properties(workbook_support PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(workbook_support PROPERTIES UNITY_BUILD ON)
endif()
