// Turns a colour image into a gray one, with one thread for each pixel.
// Task: chapters/02-matrices/rgb_to_gray/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int channels = 3;

// TODO: write a kernel in which each thread turns one pixel's three bytes into a gray level.

void rgb_to_gray(const unsigned char* rgb, unsigned char* gray, int rows, int cols) {
  // TODO: choose a block, launch enough of them to cover the image, and check the launch.
}
