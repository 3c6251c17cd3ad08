// expect: bad-free
// Device memory is given to the host's free.
#include <cstdlib>

int main() {
  float* data;
  cudaMalloc(&data, 64);
  std::free(data);  // <- here
}
