// Turns a colour image into a gray one, with one thread for each pixel.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;
constexpr int channels = 3;

constexpr int red_weight = 77;
constexpr int green_weight = 150;
constexpr int blue_weight = 29;
constexpr int total_weight = red_weight + green_weight + blue_weight;

__global__ void convert_pixels(const unsigned char* rgb, unsigned char* gray, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  const int pixel = row * cols + col;
  const int red = rgb[channels * pixel];
  const int green = rgb[channels * pixel + 1];
  const int blue = rgb[channels * pixel + 2];
  const int weighted = red_weight * red + green_weight * green + blue_weight * blue;
  // Adding half of the divisor first makes the division round to the nearest level.
  gray[pixel] = static_cast<unsigned char>((weighted + total_weight / 2) / total_weight);
}

void rgb_to_gray(const unsigned char* rgb, unsigned char* gray, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  convert_pixels<<<grid, block>>>(rgb, gray, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
