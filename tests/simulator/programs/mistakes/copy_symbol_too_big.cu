// expect: bad-copy
// More is copied than the __constant__ array holds.
__constant__ float weights[9];

int main() {
  float host[25] = {};
  cudaMemcpyToSymbol(weights, host, sizeof host);  // <- here
}
