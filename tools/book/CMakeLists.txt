# The program that writes the book, and the `docs` target. Neither is built until it is asked for.
add_compile_options(-O0)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# If there is none yet, the program looks again when it runs.
find_program(DOXYGEN_EXECUTABLE doxygen)

find_path(CMARK_GFM_INCLUDE_DIR cmark-gfm-core-extensions.h)
find_library(CMARK_GFM_LIBRARY cmark-gfm)
find_library(CMARK_GFM_EXTENSIONS_LIBRARY cmark-gfm-extensions)
file(REMOVE "${PROJECT_BINARY_DIR}/book_missing.txt")
if(NOT CMARK_GFM_INCLUDE_DIR OR NOT CMARK_GFM_LIBRARY OR NOT CMARK_GFM_EXTENSIONS_LIBRARY)
  file(WRITE "${PROJECT_BINARY_DIR}/book_missing.txt"
    "the book needs cmark-gfm, which was not found. Install libcmark-gfm-dev and\n"
    "libcmark-gfm-extensions-dev. The same pages can be read as Markdown, in chapters/ and docs/.")
  add_custom_target(docs COMMAND "${CMAKE_COMMAND}" -E cat "${PROJECT_BINARY_DIR}/book_missing.txt"
                    COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(workbook_book EXCLUDE_FROM_ALL ${sources})
target_link_libraries(workbook_book PRIVATE workbook_process "${CMARK_GFM_EXTENSIONS_LIBRARY}"
  "${CMARK_GFM_LIBRARY}")
target_include_directories(workbook_book SYSTEM PRIVATE "${CMARK_GFM_INCLUDE_DIR}")
target_compile_definitions(workbook_book PRIVATE "WORKBOOK_DOXYGEN=\"${DOXYGEN_EXECUTABLE}\"")
set_target_properties(workbook_book PROPERTIES
  OUTPUT_NAME workbook-book RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

set(site "${PROJECT_BINARY_DIR}/docs/html")
add_custom_target(docs
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${site}"
  COMMAND workbook_book "${PROJECT_BINARY_DIR}/manifest.json" "${site}"
  COMMENT "Writing the book to ${site}/index.html" VERBATIM)
