// expect: bad-free
// Pinned memory is given to cudaFree.
int main() {
  float* host;
  cudaMallocHost(&host, 64);
  cudaFree(host);  // <- here
}
