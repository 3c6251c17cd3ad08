// One step of heat in a box. Each thread keeps a line of cells through some planes in registers.
// Task: chapters/17-simulation/heat_3d/task.hpp
#include "../../chapters/17-simulation/heat_3d/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 64;
constexpr int block_rows = 4;
constexpr int planes_per_thread = 8;

__global__ void diffuse(const float* in, float* out, Box box, float rate) {
  // TODO: find the thread's row, its column and its first plane.
  // TODO: load its line of cells, with one more at each end, into an array.
  // TODO: for each of its planes, load the other four neighbours and store the result.
}

void heat_3d(const float* in, float* out, Box box, float rate) {
  // TODO: launch a grid with a layer of blocks for every few planes, and check the launch.
}
