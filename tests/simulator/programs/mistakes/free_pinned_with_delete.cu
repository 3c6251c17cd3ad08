// expect: bad-free
// Pinned memory is given to delete.
int main() {
  float* host;
  cudaMallocHost(&host, 64);
  delete[] host;  // <- here
}
