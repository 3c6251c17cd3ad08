// expect: bad-copy
// cudaMemcpy is given a __constant__ array.
__constant__ float weights[9];

int main() {
  float host[9] = {};
  cudaMemcpy(weights, host, sizeof host, cudaMemcpyHostToDevice);  // <- here
}
