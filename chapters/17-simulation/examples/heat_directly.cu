// Heat in a cube with a thread for each cell, checked and timed against your heat_3d.
//   ./workbook run chapters/17-simulation/examples/heat_directly.cu --optimized -- SIDE
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../../starter/17-simulation/heat_3d.cu"
#include "../../cuda_check.hpp"
#include "../../stopwatch.hpp"

// Your file may have a kernel of the same name.
namespace lesson {

__global__ void diffuse_directly(const float* in, float* out, Box box, float rate) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int plane = blockIdx.z * blockDim.z + threadIdx.z;
  if (plane >= box.planes || row >= box.rows || col >= box.cols) return;

  const auto nearest = [&](int z, int y, int x) {
    z = min(max(z, 0), box.planes - 1);
    y = min(max(y, 0), box.rows - 1);
    x = min(max(x, 0), box.cols - 1);
    return in[(z * box.rows + y) * box.cols + x];
  };
  float around = 0;
  for (int step = -1; step <= 1; step += 2) {
    around += nearest(plane + step, row, col);
    around += nearest(plane, row + step, col);
    around += nearest(plane, row, col + step);
  }
  const int cell = (plane * box.rows + row) * box.cols + col;
  out[cell] = in[cell] + rate * (around - 6 * in[cell]);
}

}  // namespace lesson

int main(int argc, char** argv) {
  const int side = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 32;
  if (side < 1 || side > 1024) {
    std::fprintf(stderr, "Give a side from 1 to 1024.\n");
    return EXIT_FAILURE;
  }
  const Box box = {side, side, side};
  const int cells = side * side * side;
  const size_t bytes = cells * sizeof(float);
  // With small whole numbers and this rate nothing rounds, so the results must be equal.
  constexpr float rate = 0.125F;
  std::vector<float> direct(cells);
  for (int cell = 0; cell < cells; ++cell) direct[cell] = static_cast<float>(cell % 101);

  float* in = nullptr;
  float* out = nullptr;
  CUDA_CHECK(cudaMalloc(&in, bytes));
  CUDA_CHECK(cudaMalloc(&out, bytes));
  CUDA_CHECK(cudaMemcpy(in, direct.data(), bytes, cudaMemcpyHostToDevice));

  const dim3 block(32, 4, 2);
  const dim3 grid((side + block.x - 1) / block.x, (side + block.y - 1) / block.y,
                  (side + block.z - 1) / block.z);
  std::printf("A thread for each cell: %.3f ms\n", milliseconds_of([&] {
                lesson::diffuse_directly<<<grid, block>>>(in, out, box, rate);
              }));
  CUDA_CHECK(cudaMemcpy(direct.data(), out, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaMemset(out, 0, bytes));
  std::printf("Your heat_3d:           %.3f ms\n",
              milliseconds_of([&] { heat_3d(in, out, box, rate); }));
  std::vector<float> yours(cells);
  CUDA_CHECK(cudaMemcpy(yours.data(), out, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(in));
  CUDA_CHECK(cudaFree(out));

  if (yours == direct) return EXIT_SUCCESS;
  std::fprintf(stderr, "The results differ. Does your heat_3d pass?\n");
  return EXIT_FAILURE;
}
