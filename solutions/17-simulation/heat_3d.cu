// One step of heat in a box. Each thread keeps a line of cells through some planes in registers.
#include "../../chapters/17-simulation/heat_3d/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 64;
constexpr int block_rows = 4;
constexpr int planes_per_thread = 8;

__global__ void diffuse(const float* in, float* out, Box box, float rate) {
  const int col = blockIdx.x * block_cols + threadIdx.x;
  const int row = blockIdx.y * block_rows + threadIdx.y;
  if (row >= box.rows || col >= box.cols) return;
  const int first_plane = blockIdx.z * planes_per_thread;
  const int plane_size = box.rows * box.cols;
  const int place = row * box.cols + col;

  // The thread's cells and one more at each end. No store comes between, so all loads overlap.
  float line[planes_per_thread + 2];
  for (int slot = 0; slot < planes_per_thread + 2; ++slot) {
    const int plane = min(max(first_plane + slot - 1, 0), box.planes - 1);
    line[slot] = in[plane * plane_size + place];
  }

  // The steps to the neighbours. At a wall the step is 0, so the cell stands in for its neighbour.
  const int left = col > 0 ? -1 : 0;
  const int right = col < box.cols - 1 ? 1 : 0;
  const int up = row > 0 ? -box.cols : 0;
  const int down = row < box.rows - 1 ? box.cols : 0;

  int cell = first_plane * plane_size + place;
  for (int step = 0; step < planes_per_thread; ++step) {
    if (first_plane + step >= box.planes) break;
    const float here = line[step + 1];
    const float beside = in[cell + left] + in[cell + right] + in[cell + up] + in[cell + down];
    out[cell] = here + rate * (line[step] + line[step + 2] + beside - 6 * here);
    cell += plane_size;
  }
}

void heat_3d(const float* in, float* out, Box box, float rate) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((box.cols + block_cols - 1) / block_cols,
                  (box.rows + block_rows - 1) / block_rows,
                  (box.planes + planes_per_thread - 1) / planes_per_thread);
  diffuse<<<grid, block>>>(in, out, box, rate);
  CUDA_CHECK(cudaGetLastError());
}
