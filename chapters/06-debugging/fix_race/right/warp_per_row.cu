// A warp takes a row and adds by shuffles, so there is no shared memory to race on.
__device__ int sum_for_all_lanes(int value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(~0u, value, offset);
  return value;
}

__global__ void count_row(const int* scores, int* counts, int cols) {
  const int* row = scores + blockIdx.x * cols;
  int total = 0;
  for (int col = threadIdx.x; col < cols; col += 32) total += row[col];
  const int mean_rounded_down = sum_for_all_lanes(total) / cols;
  int count = 0;
  for (int col = threadIdx.x; col < cols; col += 32) count += row[col] > mean_rounded_down;
  count = sum_for_all_lanes(count);
  if (threadIdx.x == 0) counts[blockIdx.x] = count;
}

void fix_race(const int* scores, int* counts, int rows, int cols) {
  count_row<<<rows, 32>>>(scores, counts, cols);
}
