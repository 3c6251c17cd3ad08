// Each thread adds up its distances to 1,000 posts. While the block works on one tile of posts,
// cp.async fetches the next.
//   ./workbook run chapters/18-modern-matmul/examples/two_stages.cu
#include <cuda_pipeline_primitives.h>

#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int block_size = 64;
constexpr int quads = 250;  // Of posts.
constexpr int passes = (quads + block_size - 1) / block_size;

__device__ void start_copy(int4* to, const int4* from, bool is_inside) {
  const unsigned address = __cvta_generic_to_shared(to);
  const int bytes_to_read = is_inside ? sizeof(int4) : 0;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(address), "l"(from), "r"(bytes_to_read)
               : "memory");
}

__device__ void start_pass(int4* tile, const int4* posts, int pass) {
  const int quad = pass * block_size + threadIdx.x;
  start_copy(&tile[threadIdx.x], &posts[quad], quad < quads);
  __pipeline_commit();
}

__device__ int distances(int point, const int4* tile, int pass) {
  int sum = 0;
  for (int slot = 0; slot < min(block_size, quads - pass * block_size); ++slot) {
    const int4 four = tile[slot];
    sum += abs(point - four.x) + abs(point - four.y) + abs(point - four.z) + abs(point - four.w);
  }
  return sum;
}

__global__ void add_distances(const int4* posts, int* sums) {
  __shared__ int4 tiles[2][block_size];
  int sum = 0;
  start_pass(tiles[0], posts, 0);
  for (int pass = 0; pass < passes; ++pass) {
    __pipeline_wait_prior(0);  // This thread's copy has arrived.
    __syncthreads();           // So have all the others, and nobody needs the other tile any more.
    start_pass(tiles[(pass + 1) % 2], posts, pass + 1);
    sum += distances(threadIdx.x, tiles[pass % 2], pass);
  }
  __pipeline_wait_prior(0);
  sums[threadIdx.x] = sum;
}

int main() {
  int* posts = nullptr;
  int* sums = nullptr;
  CUDA_CHECK(cudaMallocManaged(&posts, quads * sizeof(int4)));
  CUDA_CHECK(cudaMallocManaged(&sums, block_size * sizeof(int)));
  for (int post = 0; post < 4 * quads; ++post) posts[post] = post;
  add_distances<<<1, block_size>>>(reinterpret_cast<int4*>(posts), sums);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  int wrong = 0;
  for (int point = 0; point < block_size; ++point) {
    int expected = 0;
    for (int post = 0; post < 4 * quads; ++post) expected += std::abs(point - post);
    if (sums[point] != expected) ++wrong;
  }
  std::printf("%d of %d sums are wrong\n", wrong, block_size);
  CUDA_CHECK(cudaFree(posts));
  CUDA_CHECK(cudaFree(sums));
  return wrong == 0 ? 0 : 1;
}
