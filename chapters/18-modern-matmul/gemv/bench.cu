#include "../../../tests/harness/bench/jobs/half_matmuls.cuh"

using namespace bench;

// The vector is a matrix of one row.
void describe_gemv(Trial& trial, const Size& size) {
  const int side = size.side;
  const half* a = trial.input<half>("a", size.cells(), Floats());
  const half* x = trial.input<half>("x", side, Floats());
  const half_matmuls::DotProduct<half> dot_product{a, x, 1, side};
  float* y = trial.output<float>(
      "y", side, [=](float* wanted) { tabulate(wanted, side, dot_product); },
      half_matmuls::tolerance(side));
  trial.call(a, x, y, side, side);
  trial.bytes = (size.cells() + side) * sizeof(half) + side * sizeof(float);
#if WORKBOOK_HAS_CUBLAS
  trial.library = half_matmuls::gemm(x, a, y, 1, side, side);
#endif
}

Benchmark bench::declare() {
  return {"Multiply a matrix of halves by a vector",
          cublas("cublasGemmEx"),
          {square(16384)},
          describe_gemv};
}
