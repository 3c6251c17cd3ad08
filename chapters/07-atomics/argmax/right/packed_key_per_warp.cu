// Value and index are packed into one ordered key, so that atomicMax does it all. Each warp enters
// one key, and a second kernel unpacks the winner.
using Key = unsigned long long;

__device__ Key key_of(float value, int index) {
  const unsigned bits = __float_as_uint(value);
  const unsigned ordered = value < 0 ? ~bits : bits | 0x80000000u;
  return static_cast<Key>(ordered) << 32 | ~static_cast<unsigned>(index);
}

__global__ void enter_keys(const float* values, Key* best, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  Key key = index < n ? key_of(values[index], index) : 0;
  for (int offset = 16; offset > 0; offset /= 2) key = max(key, __shfl_xor_sync(~0u, key, offset));
  if (threadIdx.x % 32 == 0) atomicMax(best, key);
}

__global__ void unpack(const Key* best, int* position) {
  *position = ~static_cast<unsigned>(*best);
}

void argmax(const float* values, int* position, int n) {
  Key* best = nullptr;
  cudaMalloc(&best, sizeof(Key));
  cudaMemset(best, 0, sizeof(Key));
  enter_keys<<<(n + 1023) / 1024, 1024>>>(values, best, n);
  unpack<<<1, 1>>>(best, position);
  cudaFree(best);
}
