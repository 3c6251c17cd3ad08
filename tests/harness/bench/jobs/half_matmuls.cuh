// The benchmark of every product of 16-bit floats, `f(a, b, c, m, n, k)`: c[m][n] is a[m][k] times
// the transpose of b[n][k], summed in float. k is a multiple of 8.
#pragma once

#include <cuda_fp16.h>

#include <cfloat>

#include "../program/cublas.cuh"

namespace half_matmuls {

using namespace bench;

/// A sum of k terms from -1 to 1 reaches about sqrt(k), and tensor cores cut it off at every step.
constexpr float epsilons_per_term = 32;

template <class Cell>
struct DotProduct {
  /// A warp's lanes read 32 different rows of b, which is too slow one cell at a time.
  struct alignas(16) Chunk {
    static constexpr int size = 8;
    Cell cells[size];
  };

  const Cell* a;
  const Cell* b;
  int n;
  int k;

  __device__ float operator()(std::size_t index) const {
    const auto* row_of_a = reinterpret_cast<const Chunk*>(a + index / n * k);
    const auto* row_of_b = reinterpret_cast<const Chunk*>(b + index % n * k);
    double sum = 0;
    for (int chunk = 0; chunk < k / Chunk::size; ++chunk) {
      const Chunk left = row_of_a[chunk];
      const Chunk right = row_of_b[chunk];
      float part = 0;
      for (int cell = 0; cell < Chunk::size; ++cell) {
        part += static_cast<float>(left.cells[cell]) * static_cast<float>(right.cells[cell]);
      }
      sum += part;
    }
    return sum;
  }
};

#if WORKBOOK_HAS_CUBLAS
template <class Cell>
constexpr cudaDataType data_type = std::is_same_v<Cell, float>    ? CUDA_R_32F
                                   : std::is_same_v<Cell, __half> ? CUDA_R_16F
                                                                  : CUDA_R_16BF;

/// The library's call. It adds `kept` times the old `c` to the product.
template <class Cell, class Result>
std::function<void()> gemm(const Cell* a, const Cell* b, Result* c, int m, int n, int k,
                           float kept = 0) {
  // cuBLAS is column-major, so it sees every matrix transposed, and is given the factors swapped.
  return [=, handle = cublas_handle()] {
    const float one = 1;
    require(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one, b, data_type<Cell>, k, a,
                         data_type<Cell>, k, &kept, c, data_type<Result>, n, CUBLAS_COMPUTE_32F,
                         CUBLAS_GEMM_DEFAULT));
  };
}
#endif

inline float tolerance(int k) { return epsilons_per_term * FLT_EPSILON * k; }

/// `Cell` is `__half` or `__nv_bfloat16`. `Result`, the type of c's cells, may also be `float`.
template <class Cell = __half, class Result = Cell>
void describe(Trial& trial, int m, int n, int k) {
  const std::size_t cells = static_cast<std::size_t>(m) * n;
  const Cell* a = trial.input<Cell>("a", static_cast<std::size_t>(m) * k, Floats());
  const Cell* b = trial.input<Cell>("b", static_cast<std::size_t>(n) * k, Floats());
  Result* c = trial.output<Result>(
      "c", cells, [=](Result* wanted) { tabulate(wanted, cells, DotProduct<Cell>{a, b, n, k}); },
      tolerance(k));
  trial.call(a, b, c, m, n, k);
  trial.flops = 2.0 * cells * k;
#if WORKBOOK_HAS_CUBLAS
  trial.library = gemm(a, b, c, m, n, k);
#endif
}

/// For cubes.
template <class Cell = __half>
Benchmark benchmark(const Size& size) {
  return {std::is_same_v<Cell, __half> ? "Multiply matrices of halves"
                                       : "Multiply matrices of bfloat16",
          cublas("cublasGemmEx"),
          {size},
          [](Trial& trial, const Size& fitted) {
            describe<Cell>(trial, fitted.side, fitted.side, fitted.side);
          }};
}

}  // namespace half_matmuls
