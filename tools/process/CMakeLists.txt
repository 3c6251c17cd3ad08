workbook_plain_library(workbook_process *.cpp sandbox/*.cpp)
target_link_libraries(workbook_process PUBLIC workbook_report)

# Only instructors wait for this. It is process 1 of a sandbox, where sanitizers do not work.
add_executable(workbook_warden warden/main.cpp warden/restrictions.cpp warden/usage.cpp)
target_include_directories(workbook_warden PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_compile_options(workbook_warden PRIVATE -O1 -fno-sanitize=all)
target_link_options(workbook_warden PRIVATE -fno-sanitize=all)
