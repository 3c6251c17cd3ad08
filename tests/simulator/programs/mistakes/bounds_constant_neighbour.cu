// expect: out-of-bounds
// A filter is indexed from minus its radius.
__constant__ float bias[4], weights[5];

__global__ void filter(float* out) {
  float sum = bias[0];
  for (int k = -2; k <= 2; k++) sum += weights[k];  // <- here
  *out = sum;
}

int main() {
  float* out;
  cudaMalloc(&out, sizeof(float));
  filter<<<1, 1>>>(out);
  cudaFree(out);
}
