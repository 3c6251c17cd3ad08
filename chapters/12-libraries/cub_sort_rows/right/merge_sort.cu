// A merge sort between striped loads and stores that are written out, with separate storage.
#include <climits>
#include <cub/block/block_merge_sort.cuh>

constexpr int threads = 256;
constexpr int per_thread = 4;

struct Less {
  __device__ bool operator()(int left, int right) const { return left < right; }
};

__global__ void merge_rows(const int* in, int* out, int cols) {
  using Sort = cub::BlockMergeSort<int, threads, per_thread>;
  __shared__ Sort::TempStorage storage;
  __shared__ int sorted[threads * per_thread];
  int items[per_thread];
  for (int item = 0; item < per_thread; ++item) {
    const int col = item * threads + threadIdx.x;
    items[item] = col < cols ? in[blockIdx.x * cols + col] : INT_MAX;
  }
  Sort(storage).Sort(items, Less{});
  for (int item = 0; item < per_thread; ++item)
    sorted[threadIdx.x * per_thread + item] = items[item];
  __syncthreads();
  for (int col = threadIdx.x; col < cols; col += threads)
    out[blockIdx.x * cols + col] = sorted[col];
}

void cub_sort_rows(const int* in, int* out, int rows, int cols) {
  merge_rows<<<rows, threads>>>(in, out, cols);
}
