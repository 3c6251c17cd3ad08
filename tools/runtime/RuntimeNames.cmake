# Lists, from the installed toolkit, the names that the simulator must know: every function of the
# real runtime, and every error code with its words.

function(workbook_write_runtime_names folder)
  execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CUDA_cudart_LIBRARY}"
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " T _*cuda[A-Za-z0-9_]+" calls "${symbols}")
  list(REMOVE_DUPLICATES calls)
  list(TRANSFORM calls REPLACE " T (.+)" "RUNTIME_CALL(\\1)\n")
  string(JOIN "" calls ${calls})
  file(CONFIGURE OUTPUT "${folder}/runtime_calls.inc" CONTENT "${calls}")

  # The real runtime words its errors without a GPU or a driver.
  if(EXISTS "${folder}/error_words.inc")
    return()
  endif()
  try_run(status has_compiled SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/error_words/list.cpp"
          LINK_LIBRARIES "${CUDA_cudart_LIBRARY}" NO_CACHE
          COMPILE_OUTPUT_VARIABLE said RUN_OUTPUT_VARIABLE errors)
  if(NOT has_compiled OR NOT status EQUAL 0)
    message(FATAL_ERROR "${CUDA_cudart_LIBRARY} cannot be used. Run ./workbook doctor.\n${said}${errors}")
  endif()
  file(WRITE "${folder}/error_words.inc" "${errors}")
endfunction()
