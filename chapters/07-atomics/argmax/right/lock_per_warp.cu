// Each warp finds its best by shuffles, and compares it with the holder under a lock.
__device__ int is_locked;

__device__ bool is_better(float value, int index, float other_value, int other_index) {
  return value > other_value || (value == other_value && index < other_index);
}

__global__ void enter(const float* values, volatile int* position, int n) {
  int index = min(static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x), n - 1);
  float value = values[index];
  for (int offset = 16; offset > 0; offset /= 2) {
    const float other_value = __shfl_down_sync(~0u, value, offset);
    const int other_index = __shfl_down_sync(~0u, index, offset);
    if (is_better(value, index, other_value, other_index)) continue;
    value = other_value;
    index = other_index;
  }
  if (threadIdx.x % 32 != 0) return;

  while (atomicCAS(&is_locked, 0, 1) != 0) {
  }
  __threadfence();
  if (const int holder = *position; is_better(value, index, values[holder], holder)) {
    *position = index;
  }
  __threadfence();
  atomicExch(&is_locked, 0);
}

void argmax(const float* values, int* position, int n) {
  cudaMemset(position, 0, sizeof(int));
  enter<<<(n + 255) / 256, 256>>>(values, position, n);
}
