// expect: uninitialized
// The index of the best value is set only if one beats the first.
__global__ void argmax(const int* values, int* out) {
  int best = values[0];
  int where;
  for (int i = 1; i < 4; i++) {
    if (values[i] > best) {
      best = values[i];
      where = i;
    }
  }
  out[where] = best;  // <- here
}

int main() {
  int* data;
  cudaMalloc(&data, 32);
  cudaMemset(data, 0, 32);
  argmax<<<1, 1>>>(data, data + 4);
  cudaFree(data);
}
