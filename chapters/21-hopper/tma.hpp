/// @file
/// Copies of a box of a matrix between global and shared memory, by the Tensor Memory Accelerator.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>

#include "../cuda_check.hpp"
#include "mbarrier.hpp"

/// The encoder belongs to the driver. Asking the runtime for it saves linking with libcuda.
inline auto find_tensor_map_encoder() {
  constexpr unsigned cuda_12 = 12000;
  void* function = nullptr;
  CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, cuda_12,
                                              cudaEnableDefault));
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
}

/// Describes a row-major matrix of floats or halves in device memory, and the box that one copy
/// moves. The rows of both must be multiples of 16 bytes, and a box has at most 256 cells on a
/// side. With CU_TENSOR_MAP_SWIZZLE_128B, a row of the box has at most 128 bytes.
template <class Cell>
CUtensorMap make_tensor_map(const Cell* matrix, int rows, int cols, int box_rows, int box_cols,
                            CUtensorMapSwizzle swizzle) {
  static_assert(std::is_same_v<Cell, float> || std::is_same_v<Cell, half>);
  constexpr CUtensorMapDataType type = std::is_same_v<Cell, float>
                                           ? CU_TENSOR_MAP_DATA_TYPE_FLOAT32
                                           : CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  // The driver lists the dimensions from the fastest to the slowest.
  constexpr int dimensions = 2;
  const cuuint64_t sizes[] = {static_cast<cuuint64_t>(cols), static_cast<cuuint64_t>(rows)};
  const cuuint64_t row_bytes[] = {cols * sizeof(Cell)};
  const cuuint32_t box[] = {static_cast<cuuint32_t>(box_cols), static_cast<cuuint32_t>(box_rows)};
  const cuuint32_t every_cell[] = {1, 1};

  static const auto encode = find_tensor_map_encoder();
  CUtensorMap map;
  const CUresult result =
      encode(&map, type, dimensions, const_cast<Cell*>(matrix), sizes, row_bytes, box, every_cell,
             CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
             CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  exit_on_cuda_error(result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue,
                     "cuTensorMapEncodeTiled", __FILE__, __LINE__);
  return map;
}

/// Starts to copy the box whose first cell is (row, col) to `tile`. Cells outside the matrix come
/// as zeros. The bytes of the whole box count towards the barrier's phase.
__device__ __forceinline__ void tma_load(void* tile, const CUtensorMap& map, int row, int col,
                                         Mbarrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];"
      :
      : "r"(shared_address(tile)), "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier))
      : "memory");
}

/// The same, to each block of the cluster whose rank's bit is set in `blocks`. Each gets the box at
/// the place of `tile`, and counts the bytes on its own barrier.
__device__ __forceinline__ void tma_load_multicast(void* tile, const CUtensorMap& map, int row,
                                                   int col, Mbarrier& barrier,
                                                   std::uint16_t blocks) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;"
      :
      : "r"(shared_address(tile)), "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier)),
        "h"(blocks)
      : "memory");
}

/// Starts to copy `tile` to the box whose first cell is (row, col). Cells outside the matrix are
/// dropped.
__device__ __forceinline__ void tma_store(const CUtensorMap& map, int row, int col,
                                          const void* tile) {
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
               :
               : "l"(&map), "r"(col), "r"(row), "r"(shared_address(tile))
               : "memory");
}

/// Makes a group of the stores that this thread has started since its last commit.
__device__ __forceinline__ void tma_store_commit() {
  asm volatile("cp.async.bulk.commit_group;" : : : "memory");
}

/// Waits until all but the newest `Pending` of this thread's groups have read their tiles.
template <int Pending>
__device__ __forceinline__ void tma_store_wait() {
  asm volatile("cp.async.bulk.wait_group.read %0;" : : "n"(Pending) : "memory");
}

/// Makes what this thread has written to shared memory visible to later copies and to wgmma.
__device__ __forceinline__ void fence_proxy_async() {
  asm volatile("fence.proxy.async.shared::cta;" : : : "memory");
}
