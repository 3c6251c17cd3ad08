# Lists, from the installed toolkit, the names that the simulator must know: every function of the
# real runtime, and every error code.

function(workbook_write_runtime_names folder)
  execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CUDA_cudart_LIBRARY}"
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " T _*cuda[A-Za-z0-9_]+" calls "${symbols}")
  list(REMOVE_DUPLICATES calls)
  list(TRANSFORM calls REPLACE " T (.+)" "RUNTIME_CALL(\\1)\n")
  string(JOIN "" calls ${calls})
  file(CONFIGURE OUTPUT "${folder}/runtime_calls.inc" CONTENT "${calls}")

  find_file(WORKBOOK_DRIVER_TYPES driver_types.h PATHS ${CUDAToolkit_INCLUDE_DIRS}
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  file(STRINGS "${WORKBOOK_DRIVER_TYPES}" errors REGEX "^ *cuda(Success|Error[A-Za-z0-9]+) *= *[0-9]")
  list(TRANSFORM errors REPLACE "^ *([A-Za-z0-9]+) *=.*" "ERROR_NAME(\\1)\n")
  string(JOIN "" errors ${errors})
  file(CONFIGURE OUTPUT "${folder}/error_names.inc" CONTENT "${errors}")
endfunction()
