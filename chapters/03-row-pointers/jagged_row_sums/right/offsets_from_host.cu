// The host reads the lengths and turns them into offsets, so that each cell can have a thread.
#include <numeric>
#include <vector>

constexpr int block_size = 256;

__global__ void add_cells(const int* const* table, const long long* ends, unsigned long long* sums,
                          int rows) {
  const long long cell = static_cast<long long>(blockIdx.x) * block_size + threadIdx.x;
  if (cell >= ends[rows - 1]) return;
  int row = 0;
  for (int last = rows - 1; row < last;) {
    const int middle = (row + last) / 2;
    if (ends[middle] > cell) {
      last = middle;
    } else {
      row = middle + 1;
    }
  }
  const long long value = table[row][cell - (row > 0 ? ends[row - 1] : 0)];
  atomicAdd(&sums[row], static_cast<unsigned long long>(value));
}

void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows) {
  std::vector<int> host_lengths(rows);
  cudaMemcpy(host_lengths.data(), lengths, rows * sizeof(int), cudaMemcpyDeviceToHost);
  std::vector<long long> ends(host_lengths.begin(), host_lengths.end());
  std::partial_sum(ends.begin(), ends.end(), ends.begin());

  long long* device_ends = nullptr;
  cudaMalloc(&device_ends, rows * sizeof(long long));
  cudaMemcpy(device_ends, ends.data(), rows * sizeof(long long), cudaMemcpyHostToDevice);
  cudaMemset(sums, 0, rows * sizeof(long long));
  add_cells<<<ends.back() / block_size + 1, block_size>>>(
      table, device_ends, reinterpret_cast<unsigned long long*>(sums), rows);
  cudaFree(device_ends);
}
