// Transposes a matrix. The copy engine brings each tile in and takes it out again, edges included,
// and the threads only turn it over in shared memory.
// Task: chapters/21-hopper/transpose_tma/task.hpp
#include "../../chapters/21-hopper/tma.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;  // A row of 128 bytes, which is the width of the swizzle.
constexpr int chunk_size = 4;  // The swizzle moves chunks of 16 bytes.
constexpr int chunks = tile_size / chunk_size;
constexpr int warps = 4;

__global__ void transpose(const __grid_constant__ CUtensorMap in,
                          const __grid_constant__ CUtensorMap out) {
  // TODO: declare a tile to load, a tile to store, and a barrier.
  const int first_row = blockIdx.x * tile_size;
  const int first_col = blockIdx.y * tile_size;

  // TODO: let one thread set up the barrier and start the load. All threads wait for the tile.
  // TODO: turn the tile over, with no bank conflicts.
  // TODO: hand the turned tile to the copy engine, and let one thread store it.
}

void transpose_tma(const float* in, float* out, int rows, int cols) {
  // TODO: describe both matrices with make_tensor_map.
  const CUtensorMap in_map = {};
  const CUtensorMap out_map = {};
  const dim3 block(tile_size, warps);
  const dim3 grid((rows + tile_size - 1) / tile_size, (cols + tile_size - 1) / tile_size);
  transpose<<<grid, block>>>(in_map, out_map);
  CUDA_CHECK(cudaGetLastError());
}
