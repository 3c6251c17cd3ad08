// Digits of four bits. Each thread counts the digits of its own run of keys; one scan of all the
// counts, laid out digit by digit, then gives every run its places.
#include <algorithm>

constexpr int threads = 128;
constexpr int run_length = 16;
constexpr int digit_bits = 4;
constexpr int digits = 1 << digit_bits;

// Without `to`, it counts. With it, `table` holds the places, and it moves the keys.
__global__ void visit_runs(const unsigned* from, unsigned* to, int* table, int n, int runs,
                           int shift, unsigned mask) {
  const int run = blockIdx.x * threads + threadIdx.x;
  if (run >= runs) return;
  int next[digits];
  for (int digit = 0; digit < digits; ++digit) next[digit] = to ? table[digit * runs + run] : 0;
  for (int index = run * run_length; index < min(n, (run + 1) * run_length); ++index) {
    const int place = next[(from[index] >> shift) & mask]++;
    if (to) to[place] = from[index];
  }
  if (to) return;
  for (int digit = 0; digit < digits; ++digit) table[digit * runs + run] = next[digit];
}

// Without `sums_scanned`, it totals each run. With it, it scans each run from its total's scan.
__global__ void sweep_runs(int* values, int* sums, int n, bool sums_scanned) {
  const int run = blockIdx.x * threads + threadIdx.x;
  if (run * run_length >= n) return;
  int sum = sums_scanned ? sums[run] : 0;
  for (int index = run * run_length; index < min(n, (run + 1) * run_length); ++index) {
    const int value = values[index];
    if (sums_scanned) values[index] = sum;
    sum += value;
  }
  if (!sums_scanned) sums[run] = sum;
}

// The higher levels lie after the values, in the same allocation.
void exclusive_scan(int* values, int n) {
  if (n == 1) {
    cudaMemset(values, 0, sizeof(int));
    return;
  }
  const int runs = (n + run_length - 1) / run_length;
  sweep_runs<<<runs / threads + 1, threads>>>(values, values + n, n, false);
  exclusive_scan(values + n, runs);
  sweep_runs<<<runs / threads + 1, threads>>>(values, values + n, n, true);
}

void radix_sort(const unsigned* in, unsigned* out, int n, int bits) {
  const int runs = (n + run_length - 1) / run_length;
  int* table = nullptr;
  unsigned* from = nullptr;
  cudaMalloc(&table, sizeof(int) * 2 * digits * runs);
  cudaMalloc(&from, sizeof(unsigned) * n);
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const unsigned mask = (1U << std::min(digit_bits, bits - shift)) - 1;
    cudaMemcpy(from, shift == 0 ? in : out, sizeof(unsigned) * n, cudaMemcpyDeviceToDevice);
    visit_runs<<<runs / threads + 1, threads>>>(from, nullptr, table, n, runs, shift, mask);
    exclusive_scan(table, digits * runs);
    visit_runs<<<runs / threads + 1, threads>>>(from, out, table, n, runs, shift, mask);
  }
  cudaFree(from);
  cudaFree(table);
}
