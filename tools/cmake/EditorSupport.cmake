# Writes editor/compile_commands.json, with a command for each file that a student or an exercise's
# author opens. CMake's own export has none for .cu files, which the build never compiles, and
# would cost the unity build. The commands are clang's, because clangd reads them; none is run.

# The host compiler's own headers, so that clangd needs no guess: conda keeps them in a sysroot.
function(_workbook_editor_system_flags result)
  set(flags -nostdlibinc)
  foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    if(folder MATCHES "/c\\+\\+(/|$)")
      list(APPEND flags -stdlib++-isystem "${folder}")
    elseif(NOT folder MATCHES "/lib(64)?/gcc/") # clang has its own intrinsics.
      list(APPEND flags -idirafter "${folder}")
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(_workbook_editor_cuda_flags result)
  # conda's toolkit is whole only in its targets/ folder.
  list(GET CUDAToolkit_INCLUDE_DIRS 0 headers)
  cmake_path(GET headers PARENT_PATH toolkit)
  if(NOT EXISTS "${toolkit}/bin")
    cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
  endif()
  set(${result} -xcuda -std=c++17 "--cuda-path=${toolkit}" -isystem "${headers}"
    -isystem "${headers}/cccl" -include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/editor_prelude.cuh"
    PARENT_SCOPE)
endfunction()

# Appends an entry for each of the files to the text in VARIABLE.
function(_workbook_editor_entries variable flags files)
  set(arguments "")
  # The launcher knows its own file by the macro.
  foreach(word IN ITEMS clang++ -DWORKBOOK_EDITOR LISTS flags)
    _workbook_json_quote(quoted "${word}")
    string(APPEND arguments "${quoted}, ")
  endforeach()
  _workbook_json_quote(root "${PROJECT_SOURCE_DIR}")
  set(text "${${variable}}")
  foreach(file IN LISTS files)
    _workbook_json_quote(file "${file}")
    string(APPEND text
      ",\n{\"directory\": ${root}, \"file\": ${file}, \"arguments\": [${arguments}\"-c\", ${file}]}")
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(workbook_write_editor_commands)
  set(root "${PROJECT_SOURCE_DIR}")
  _workbook_editor_system_flags(system)
  _workbook_editor_cuda_flags(cuda)
  set(entries "")

  # By the declarations, so that a starter that is deleted for now has its entry too.
  get_property(answers GLOBAL PROPERTY WORKBOOK_ANSWER_FILES)
  file(GLOB others "${root}/chapters/cuda_check.hpp" "${root}/chapters/*/examples/*.cu"
    "${root}/chapters/*/*/right/*.cu" "${root}/chapters/*/*/task.hpp")
  _workbook_editor_entries(entries "${cuda};${system}" "${answers};${others}")

  file(GLOB declarations "${root}/chapters/*/CMakeLists.txt")
  foreach(declaration IN LISTS declarations)
    cmake_path(GET declaration PARENT_PATH chapter)
    file(GLOB cases "${chapter}/*/cases.cpp" "${chapter}/*.hpp")
    set(flags -xc++ -std=c++20 "-I${chapter}" "-I${root}/tests" "-I${root}/tools" ${system})
    foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
      list(APPEND flags -idirafter "${prefix}/include")
    endforeach()
    _workbook_editor_entries(entries "${flags}" "${cases}")
  endforeach()

  string(REGEX REPLACE "^,\n" "" entries "${entries}")
  file(WRITE "${PROJECT_BINARY_DIR}/editor/compile_commands.json" "[\n${entries}\n]\n")
endfunction()
