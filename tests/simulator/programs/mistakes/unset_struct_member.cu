// expect: uninitialized
// A constructor leaves a member out.
struct Mean {
  float sum;
  int count;
  __device__ Mean() : count(0) {}
  __device__ void add(float value) {
    sum += value;  // <- here
    count++;
  }
};

__global__ void average(float* out) {
  Mean mean;
  for (int i = 0; i < 4; i++) mean.add(i);
  *out = mean.sum / mean.count;
}

int main() {
  float* out;
  cudaMalloc(&out, sizeof(float));
  average<<<1, 1>>>(out);
  cudaFree(out);
}
