set(harness "${PROJECT_SOURCE_DIR}/tests/harness")

# A student's first verdict waits for the graders' library, so its small files are compiled as one.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Only the loops over cells repay optimising.
add_library(workbook_harness_cells OBJECT "${harness}/api/buffer.cpp" "${harness}/api/random.cpp"
  "${harness}/api/small_floats.cpp")
target_include_directories(workbook_harness_cells SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_include_directories(workbook_harness_cells PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(workbook_harness_cells PRIVATE fmt::fmt)
target_compile_options(workbook_harness_cells PRIVATE -O2)
set_target_properties(workbook_harness_cells PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Shared, so that a grader links in a moment.
file(GLOB sources CONFIGURE_DEPENDS "${harness}/*/*.cpp" *.cpp */*.cpp ../bench/*.cpp
  ../exercise/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(worker/[^/]*|main/main.cpp|api/(buffer|random|small_floats).cpp)$")
add_library(workbook_harness SHARED ${sources} worker/protocol.cpp)
set_source_files_properties("${harness}/main/doctest.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(workbook_harness PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(workbook_harness
  PUBLIC doctest::doctest workbook_compile PRIVATE workbook_harness_cells)
target_compile_options(workbook_harness PRIVATE -O0)

add_library(workbook_grader_main OBJECT main/main.cpp)
target_link_libraries(workbook_grader_main PUBLIC workbook_harness)
# A reference must round the same way on every processor, and get through a large case.
target_compile_options(workbook_grader_main PUBLIC -ffp-contract=off -O1)
# Every cases.cpp reuses this.
target_precompile_headers(workbook_grader_main PRIVATE "${harness}/cases.hpp")

# One worker for each backend serves every exercise.
foreach(backend sim gpu)
  add_executable(workbook_worker_${backend}
    worker/backend_${backend}.cpp worker/main.cpp worker/placed_memory.cpp worker/protocol.cpp)
  target_include_directories(workbook_worker_${backend} PRIVATE "${PROJECT_SOURCE_DIR}/tools")
  target_compile_options(workbook_worker_${backend} PRIVATE -O0)
endforeach()
target_link_libraries(workbook_worker_sim PRIVATE workbook_sim_server workbook_sim_core
                      workbook_cuda_errors)
target_link_libraries(workbook_worker_gpu PRIVATE CUDA::cudart ${CMAKE_DL_LIBS})

add_executable(workbook_host worker/host.cpp)
add_dependencies(workbook_worker_sim workbook_host)
target_include_directories(workbook_host SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(workbook_host PRIVATE workbook_sim ${CMAKE_DL_LIBS})
# With debug information, the simulator would take its lines for the student's.
target_compile_options(workbook_host PRIVATE -O0 -g0 -fno-sanitize=all)
target_link_options(workbook_host PRIVATE -fno-sanitize=all)
