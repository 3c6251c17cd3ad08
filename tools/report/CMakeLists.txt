# Findings and counts, shared by the simulator and by whatever reads its reports.
file(GLOB report_sources CONFIGURE_DEPENDS *.cpp)
add_library(workbook_report STATIC ${report_sources})
target_link_libraries(workbook_report PUBLIC workbook_support)
target_compile_options(workbook_report PRIVATE -O1)
set_target_properties(workbook_report PROPERTIES POSITION_INDEPENDENT_CODE ON)
