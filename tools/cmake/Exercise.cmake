# workbook_exercise(NAME TITLE "..." POINTS N [ARCHITECTURE sm_75|sm_90a] [MEMORY_MB N])
#
# Declares an exercise of the chapter whose CMakeLists.txt calls it. Its grader, its tests and its
# entry in the manifest all follow from this. See docs/writing-exercises.md.

include(Manifest)

if(WORKBOOK_VARIANT STREQUAL "starter")
  set(_workbook_variant_flags "")
elseif(WORKBOOK_VARIANT STREQUAL "solution")
  if(NOT EXISTS "${PROJECT_SOURCE_DIR}/solutions")
    message(FATAL_ERROR "This copy of the workbook comes without solutions. "
                        "Configure it with -DWORKBOOK_VARIANT=starter.")
  endif()
  set(_workbook_variant_flags --solution)
else()
  message(FATAL_ERROR "WORKBOOK_VARIANT is \"${WORKBOOK_VARIANT}\". Set it to starter or solution.")
endif()

function(_workbook_add_test test exercise labels)
  add_test(NAME ${test} COMMAND grade_${exercise} ${ARGN})
  set_tests_properties(${test} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77)
endfunction()

function(_workbook_add_selftests name right wrong)
  _workbook_add_test(selftest.${name}.starter ${name} selftest --selftest starter)
  if(EXISTS "${root}/solutions") # A handout has none.
    _workbook_add_test(selftest.${name}.solution ${name} selftest --selftest right --solution)
  endif()
  foreach(claim right wrong)
    foreach(file IN LISTS ${claim})
      cmake_path(GET file STEM stem)
      _workbook_add_test(selftest.${name}.${claim}.${stem} ${name} selftest
                         --selftest ${claim} --file "${file}")
    endforeach()
  endforeach()
endfunction()

function(workbook_exercise name)
  # Released declarations have a STARTER_FINGERPRINT, which means nothing.
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TITLE;POINTS;STARTER_FINGERPRINT;ARCHITECTURE;MEMORY_MB" "")
  if(NOT arg_ARCHITECTURE)
    set(arg_ARCHITECTURE sm_80)
  elseif(NOT arg_ARCHITECTURE MATCHES "^sm_(75|80|90a)$")
    message(FATAL_ERROR "The ARCHITECTURE of ${name} must be sm_75, sm_80 or sm_90a.")
  endif()
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TITLE OR NOT arg_POINTS MATCHES "^(0|[1-9][0-9]*)$")
    message(FATAL_ERROR
      "Write: workbook_exercise(${name} TITLE \"...\" POINTS N)")
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)
  get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  file(GLOB right CONFIGURE_DEPENDS "${folder}/right/*.cu")
  file(GLOB wrong CONFIGURE_DEPENDS "${folder}/wrong/*.patch")

  set(borrowed "")
  if(WORKBOOK_ROOT) # The exercise lies outside it. From the second, ../../chapters is the workbook's.
    set(borrowed chapters/${chapter} tools/compile chapters)
    list(TRANSFORM borrowed PREPEND "${WORKBOOK_ROOT}/")
  endif()

  if(TARGET grade_${name})
    message(FATAL_ERROR "Two exercises are named ${name}. Rename the one in ${CMAKE_CURRENT_SOURCE_DIR}.")
  endif()
  add_executable(grade_${name} "${folder}/cases.cpp")
  target_include_directories(grade_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" ${borrowed})
  target_link_libraries(grade_${name} PRIVATE workbook_grader_main)
  target_precompile_headers(grade_${name} REUSE_FROM workbook_grader_main)
  set_target_properties(grade_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/graders")
  add_dependencies(grade_${name} workbook_worker_sim)

  foreach(backend sim gpu)
    _workbook_add_test(${name}.${backend} ${name} "${backend};${chapter}"
                       --backend ${backend} ${_workbook_variant_flags})
  endforeach()
  if(WORKBOOK_SELFTEST)
    _workbook_add_selftests(${name} "${right}" "${wrong}")
  endif()

  set(entry "{\"points\": ${arg_POINTS}}")
  if(DEFINED arg_MEMORY_MB)
    if(NOT arg_MEMORY_MB MATCHES "^[1-9][0-9]*$")
      message(FATAL_ERROR "The MEMORY_MB of ${name} must be a whole number, such as 4096.")
    endif()
    string(JSON entry SET "${entry}" memory_mb ${arg_MEMORY_MB})
  endif()
  workbook_json_strings(entry
    name "${name}"
    chapter "${chapter}"
    title "${arg_TITLE}"
    architecture "${arg_ARCHITECTURE}"
    target "grade_${name}"
    grader "${PROJECT_BINARY_DIR}/graders/${name}"
    starter "${root}/starter/${chapter}/${name}.cu"
    solution "${root}/solutions/${chapter}/${name}.cu"
    task "${folder}/task.hpp"
    hints "${folder}/hints.md"
    lesson "${CMAKE_CURRENT_SOURCE_DIR}/README.md")
  workbook_json_list(entry borrowed_folders "${borrowed}")
  workbook_json_list(entry right "${right}")
  workbook_json_list(entry wrong "${wrong}")
  workbook_add_to_manifest("${entry}")
  set_property(GLOBAL APPEND PROPERTY WORKBOOK_ANSWER_FILES
    "${root}/starter/${chapter}/${name}.cu"
    "${root}/solutions/${chapter}/${name}.cu")
endfunction()

# Adds every chapter, in the order of their names.
function(workbook_add_chapters)
  file(GLOB declarations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/CMakeLists.txt")
  foreach(declaration IN LISTS declarations)
    cmake_path(GET declaration PARENT_PATH chapter)
    add_subdirectory("${chapter}")
  endforeach()
endfunction()
