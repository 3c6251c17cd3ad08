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
    std::string fetch;
    SUBCASE("from a plain copy") { fetch = "cudaMemcpy(twice, b, bytes, cudaMemcpyDefault);"; }
    SUBCASE("by way of scratch memory") {
      fetch =
          "cudaMemcpy(copy, b, bytes, cudaMemcpyDefault);"
          "cudaMemcpy(twice, copy, bytes, cudaMemcpyDefault);";
    }
    SUBCASE("by way of pinned memory") {
      fetch =
          "float* pinned; cudaMallocHost(&pinned, bytes);"
          "cudaMemcpy(pinned, b, bytes, cudaMemcpyDefault);"
          "memcpy(twice, pinned, bytes); cudaFreeHost(pinned);";
    }
    const Graded graded = grade_code(answer("c[i] = a[i] + b[i] / 2;", R"(
      const size_t bytes = sizeof(float) * n;
      float *twice = new float[n], *copy;
      cudaMalloc(&copy, bytes);)" + fetch + R"(
      for (int i = 0; i < n; ++i) twice[i] *= 2;
      cudaMemcpy(copy, twice, bytes, cudaMemcpyHostToDevice);
      add<<<(n + 255) / 256, 256>>>(a, copy, c, n);
      cudaFree(copy);)"));
    CHECK(contains(graded.text(), "depends on the host's copy of the inputs"));
  }

  TEST_CASE("a kernel that only looks up what the host has found earns nothing") {
    const Graded graded = grade_code(R"(#include <algorithm>
      #include <vector>
      __global__ void find(const float* values, int* position, int n, float largest) {
        const int i = blockIdx.x * 256 + threadIdx.x;
        if (i < n && values[i] >= largest) atomicMin(position, i);
      }
      void argmax(const float* values, int* position, int n) {
        std::vector<float> copy(n);
        cudaMemcpy(copy.data(), values, n * sizeof(float), cudaMemcpyDeviceToHost);
        cudaMemset(position, 0x7f, sizeof(int));
        find<<<(n + 255) / 256, 256>>>(values, position, n, *std::max_element(copy.begin(), copy.end()));
      })",
                                     "argmax");
    CHECK(contains(graded.text(), "depends on the host's copy of the inputs"));
  }

  TEST_CASE("the host is followed through a table of rows") {
    const Graded graded = grade_code(R"(#include <numeric>
      #include <vector>
      template <class T> std::vector<T> fetched(const T* cells, int count) {
        std::vector<T> copy(count);
        cudaMemcpy(copy.data(), cells, count * sizeof(T), cudaMemcpyDeviceToHost);
        return copy;
      }
      __global__ void put(long long* sum, long long value) { *sum = value; }
      void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows) {
        const auto starts = fetched(table, rows);
        const auto counts = fetched(lengths, rows);
        for (int row = 0; row < rows; ++row) {
          const auto cells = fetched(starts[row], counts[row]);
          put<<<1, 1>>>(sums + row, std::accumulate(cells.begin(), cells.end(), 0LL));
        }
      })",
                                     "jagged_row_sums");
    CHECK(contains(graded.text(), "`sums` comes from values that the host read and passed on"));
  }

  TEST_CASE("a round trip earns nothing unless its kernels work the result out") {
    std::string before = "cudaMemcpy(cells + n, b, bytes, cudaMemcpyDefault);";
    std::string after;
    std::string first = "a";
    std::string sign = "depends on the host's copy of the inputs";
    SUBCASE("the host overwrites the result") {
      after = "for (int i = 0; i < n; ++i) c[i] = a[i] + b[i];";
    }
    SUBCASE("the host uploads the result, and a kernel adds zeros") {
      before = "for (int i = 0; i < n; ++i) c[i] = a[i] + b[i]; cudaMemset(cells + n, 0, bytes);";
      first = "c";
    }
    SUBCASE("an input that passes through another host buffer is still an input") {
      before += "for (int i = 0; i < n; ++i) c[i] = a[i];";
      first = "c";
      sign = "";
    }
    const std::string code = answer(right_store, R"(
      const size_t bytes = sizeof(float) * n;
      float* cells;
      cudaMalloc(&cells, 3 * bytes);)" + before + "cudaMemcpy(cells, " +
                                                     first + R"(, bytes, cudaMemcpyDefault);
      add<<<(n + 255) / 256, 256>>>(cells, cells + n, cells + 2L * n, n);
      cudaMemcpy(c, cells + 2L * n, bytes, cudaMemcpyDeviceToHost);
      cudaFree(cells);)" + after);
    const Graded graded = grade_code(support::replaced(code, "vector_add", "vector_add_roundtrip"),
                                     "vector_add_roundtrip");
    CHECK(graded.outcome() == (sign.empty() ? "passed" : "failed budget"));
    CHECK(contains(graded.text(), sign));
  }

  TEST_CASE("a round trip whose result the host finishes earns nothing") {
    const std::string code = answer("c[i] = -(a[i] + b[i]);", R"(
      const size_t bytes = sizeof(float) * n;
      float* cells;
      cudaMalloc(&cells, 2 * bytes);
      cudaMemcpy(cells, a, bytes, cudaMemcpyDefault);
      cudaMemcpy(cells + n, b, bytes, cudaMemcpyDefault);
      add<<<(n + 255) / 256, 256>>>(cells, cells + n, cells, n);
      cudaMemcpy(c, cells, bytes, cudaMemcpyDefault);
      for (int i = 0; i < n; ++i) c[i] = -c[i];
      cudaFree(cells);)");
    const Graded graded = grade_code(support::replaced(code, "vector_add", "vector_add_roundtrip"),
                                     "vector_add_roundtrip");
    CHECK(contains(graded.text(), "holds values that no kernel stored"));
  }
}
