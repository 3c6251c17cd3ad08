// expect: out-of-bounds
// An array inside a struct passed by value is overrun.
struct Weights {
  float values[4];
};

__global__ void total(Weights weights, float* out, int n) {
  float sum = 0;
  for (int i = 0; i <= n; i++) sum += weights.values[i];  // <- here
  *out = sum;
}

int main() {
  float* out;
  cudaMalloc(&out, sizeof(float));
  total<<<1, 1>>>({}, out, 4);
  cudaFree(out);
}
