// c = a + b for vectors that live on the host.
// Task: chapters/01-vectors/vector_add_roundtrip/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void add_elements(const float* a, const float* b, float* c, int n) {
  // TODO: your kernel from vector_add.
}

void vector_add_roundtrip(const float* a, const float* b, float* c, int n) {
  // TODO: allocate three vectors on the device. Wrap every CUDA call in CUDA_CHECK.

  // TODO: copy a and b to the device.

  // TODO: launch add_elements on the device's vectors, and check the launch.

  // TODO: copy the result back into c.

  // TODO: free the device's vectors.
}
