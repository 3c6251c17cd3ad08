find_package(nlohmann_json REQUIRED)

# Findings and counts, shared by the simulator and by whatever reads its reports.
file(GLOB report_sources CONFIGURE_DEPENDS report/*.cpp)
add_library(workbook_report STATIC ${report_sources})
target_compile_features(workbook_report PUBLIC cxx_std_20)
target_include_directories(workbook_report PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(workbook_report PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(workbook_report PRIVATE -O1)
set_target_properties(workbook_report PROPERTIES POSITION_INDEPENDENT_CODE ON)

find_package(fmt REQUIRED)
include(RuntimeNames.cmake)
workbook_write_runtime_names("${CMAKE_CURRENT_BINARY_DIR}")

# Each part is compiled as one unit, which more than halves the wait for a first verdict.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

function(workbook_simulator_part name optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC workbook_report fmt::fmt)
  # An unoptimised interpreter is four times slower, so the build type has no say here.
  target_compile_options(${name} PRIVATE ${optimisation} -fno-semantic-interposition)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

workbook_simulator_part(workbook_sim_ptx -O1 ptx/*.cpp)
workbook_simulator_part(workbook_sim_decode -O1 engine/decode/*.cpp)
workbook_simulator_part(workbook_sim_engine "-O2;-ftree-vectorize" engine/*.cpp)
# Instructions must round as they are told to, and never be fused.
workbook_simulator_part(workbook_sim_isa "-O2;-ftree-vectorize;-frounding-math;-ffp-contract=off"
                        engine/isa/*.cpp)
workbook_simulator_part(workbook_sim_checks -O1 checks/*.cpp)
workbook_simulator_part(workbook_sim_shadows "-O2;-ftree-vectorize" checks/*/*.cpp)
workbook_simulator_part(workbook_sim_runtime -O1 runtime/*.cpp runtime/api/*.cpp)

target_compile_definitions(workbook_sim_checks PRIVATE "WORKBOOK_ADDR2LINE=\"${CMAKE_ADDR2LINE}\"")
target_include_directories(workbook_sim_runtime SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS}
                           "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(runtime/missing_calls.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The engine and its checks, which know nothing of the CUDA API.
add_library(workbook_sim_core STATIC)
target_link_libraries(workbook_sim_core PUBLIC workbook_sim_ptx workbook_sim_decode
                      workbook_sim_engine workbook_sim_isa workbook_sim_checks workbook_sim_shadows
                      ${CMAKE_DL_LIBS})

# What a program links in place of the CUDA runtime.
add_library(workbook_sim SHARED)
target_link_libraries(workbook_sim PRIVATE workbook_sim_runtime workbook_sim_core)
target_include_directories(workbook_sim INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_options(workbook_sim PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/runtime/exports.map"
                    LINKER:-Bsymbolic-functions)
set_target_properties(workbook_sim PROPERTIES
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/runtime/exports.map")
