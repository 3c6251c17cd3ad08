# The `docs` target: the book, in docs/html of the build folder.

# Writes the page that lists the exercises, and returns the paths of their contracts.
function(_workbook_write_exercises_page page result)
  get_property(exercises GLOBAL PROPERTY WORKBOOK_EXERCISES)
  string(JSON count LENGTH "[${exercises}]")
  set(contracts "")
  set(rows "")
  set(index 0)
  while(index LESS count)
    string(JSON exercise GET "[${exercises}]" ${index})
    foreach(field name chapter title points task)
      string(JSON ${field} GET "${exercise}" ${field})
    endforeach()
    list(APPEND contracts "${task}")
    string(APPEND rows
      "| ${chapter} | [${name}](@ref ${chapter}/${name}/task.hpp) | ${title} | ${points} |\n")
    math(EXPR index "${index} + 1")
  endwhile()
  file(CONFIGURE OUTPUT "${page}" @ONLY CONTENT [[
# Exercises

Each name leads to the exercise's contract. To grade one, run `./workbook check NAME`.

| chapter | exercise | task | points |
|---|---|---|--:|
@rows@]])
  set(${result} "${contracts}" PARENT_SCOPE)
endfunction()

function(_workbook_write_doxyfile)
  set(root "${PROJECT_SOURCE_DIR}")
  set(book_folder "${PROJECT_BINARY_DIR}/docs")
  _workbook_write_exercises_page("${book_folder}/exercises.md" contracts)
  file(GLOB lessons CONFIGURE_DEPENDS "${root}/chapters/*/README.md")
  file(GLOB reference CONFIGURE_DEPENDS "${root}/docs/*.md")
  list(REMOVE_ITEM reference "${root}/docs/setup.md")

  # Pages appear in this order: setting up, the course, then the reference.
  set(inputs "${root}/README.md" "${root}/docs/setup.md" ${lessons} "${book_folder}/exercises.md"
    ${reference} ${contracts} "${root}/chapters/cuda_check.hpp"
    "${root}/tests/harness/cases.hpp" "${root}/tests/harness/api"
    "${root}/tools/simulator/report/report.hpp" "${root}/tools/simulator/runtime/control.hpp")
  list(JOIN inputs "\" \"" inputs)
  # Figures keep their folders, so that two chapters may use the same name.
  file(GLOB_RECURSE figures CONFIGURE_DEPENDS RELATIVE "${root}"
    "${root}/chapters/*.svg" "${root}/docs/*.svg" "${root}/docs/*.png")
  file(MAKE_DIRECTORY "${book_folder}/figures")
  foreach(figure IN LISTS figures)
    configure_file("${root}/${figure}" "${book_folder}/figures/${figure}" COPYONLY)
  endforeach()

  set(newer_settings "")
  if(DOXYGEN_VERSION VERSION_GREATER_EQUAL 1.13)
    # Otherwise a lesson would describe its folder, and be no page of its own.
    set(newer_settings "IMPLICIT_DIR_DOCS = NO")
  endif()
  configure_file("${root}/docs/Doxyfile.in" "${book_folder}/Doxyfile" @ONLY)
endfunction()

# By the end of the top-level file, every exercise has been declared.
cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}" CALL _workbook_write_doxyfile)

add_custom_target(docs
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${CMAKE_CURRENT_BINARY_DIR}/html"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory
          "${CMAKE_CURRENT_BINARY_DIR}/figures" "${CMAKE_CURRENT_BINARY_DIR}/html"
  COMMAND Doxygen::doxygen "${CMAKE_CURRENT_BINARY_DIR}/Doxyfile"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Writing the book to ${CMAKE_CURRENT_BINARY_DIR}/html/index.html"
  VERBATIM)
