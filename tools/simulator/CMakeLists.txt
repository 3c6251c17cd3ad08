find_package(nlohmann_json REQUIRED)

# Findings and counts, shared by the simulator and by whatever reads its reports.
add_library(workbook_report STATIC report/render.cpp report/report.cpp report/stream.cpp)
target_compile_features(workbook_report PUBLIC cxx_std_20)
target_include_directories(workbook_report PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(workbook_report PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(workbook_report PRIVATE -O1)
set_target_properties(workbook_report PROPERTIES POSITION_INDEPENDENT_CODE ON)
