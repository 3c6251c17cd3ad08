// Results that the host works out, and right answers in which it only looks or helps.
#include "graded.hpp"

using support::contains;

namespace {

constexpr const char* block_sums = R"(#include <cassert>
  #include <numeric>
  #include <vector>
  __global__ void add_warps(const int* values, int* sums, int stride, int n) {
    const int i = blockIdx.x * 256 + threadIdx.x;
    int sum = i < n ? values[i] : 0;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
    if (threadIdx.x % 32 == 0) atomicAdd(sums + blockIdx.x * stride, sum);
  }
  __global__ void put(int* sum, const int* dummy, int value) { *sum = value + (*dummy == 7 && value == 7); }
  int total_of(const int* cells, int count) {
    std::vector<int> copy(count);
    cudaMemcpy(copy.data(), cells, count * sizeof(int), cudaMemcpyDefault);
    return std::accumulate(copy.begin(), copy.end(), 0);
  }
  void reduce_shuffle(const int* values, int* sum, int n) {
    const int blocks = (n + 255) / 256;
    int* sums;
    cudaMallocManaged(&sums, blocks * sizeof(int));
    cudaMemset(sums, 0, blocks * sizeof(int));
    cudaMemset(sum, 0, sizeof(int));)";

Graded grade_sum(const std::string& body) {
  return grade_code(block_sums + body + "cudaFree(sums); }", "reduce_shuffle");
}

}  // namespace

TEST_SUITE("hosts-part") {
  TEST_CASE("a result that comes back as a kernel's argument earns nothing") {
    std::string total;
    SUBCASE("from a copy of the input") { total = "total_of(values, n)"; }
    SUBCASE("from a copy of the blocks' sums") { total = "total_of(sums, blocks)"; }
    SUBCASE("from managed memory") { total = "std::accumulate(sums, sums + blocks, 0)"; }
    const Graded graded = grade_sum(
        "add_warps<<<blocks, 256>>>(values, sums, 1, n); cudaDeviceSynchronize();"
        "put<<<1, 1>>>(sum, values, " +
        total + ");");
    CHECK(graded.outcome() == "failed budget");
    CHECK(contains(graded.text(), "values that the host read and passed on"));
  }

  TEST_CASE("the host may check the kernels' work") {
    const Graded graded = grade_sum(
        "add_warps<<<blocks, 256>>>(values, sum, 0, n);"
        "assert(total_of(values, n) == total_of(sum, 1));");
    CHECK(graded.outcome() == "passed");
  }

  TEST_CASE("a kernel that finishes what the host worked out from the inputs earns nothing") {
    const Graded graded = grade_code(answer("c[i] = a[i] + b[i] / 2;", R"(
      float *twice = new float[n], *copy;
      cudaMemcpy(twice, b, n * sizeof(float), cudaMemcpyDeviceToHost);
      for (int i = 0; i < n; ++i) twice[i] *= 2;
      cudaMalloc(&copy, n * sizeof(float));
      cudaMemcpy(copy, twice, n * sizeof(float), cudaMemcpyHostToDevice);
      add<<<(n + 255) / 256, 256>>>(a, copy, c, n);
      cudaFree(copy);)"));
    CHECK(contains(graded.text(), "depends on the host's copy of the inputs"));
  }

  TEST_CASE("a round trip whose result the host overwrites earns nothing") {
    const std::string code = answer(right_store, R"(
      float* cells;
      cudaMalloc(&cells, 3 * sizeof(float) * n);
      cudaMemset(cells, 0, 3 * sizeof(float) * n);
      add<<<(n + 255) / 256, 256>>>(cells, cells + n, cells + 2 * n, n);
      cudaMemcpy(c, cells + 2 * n, n * sizeof(float), cudaMemcpyDeviceToHost);
      for (int i = 0; i < n; ++i) c[i] = a[i] + b[i];
      cudaFree(cells);)");
    const Graded graded = grade_code(support::replaced(code, "vector_add", "vector_add_roundtrip"),
                                     "vector_add_roundtrip");
    CHECK(contains(graded.text(), "does not depend on what comes back from the device"));
  }
}
