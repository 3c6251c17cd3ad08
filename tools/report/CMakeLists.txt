find_package(nlohmann_json REQUIRED)

# Findings and counts, shared by the simulator and by whatever reads its reports.
file(GLOB report_sources CONFIGURE_DEPENDS *.cpp)
add_library(workbook_report STATIC ${report_sources})
target_compile_features(workbook_report PUBLIC cxx_std_20)
target_include_directories(workbook_report PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(workbook_report PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(workbook_report PRIVATE -O1)
set_target_properties(workbook_report PROPERTIES POSITION_INDEPENDENT_CODE ON)
