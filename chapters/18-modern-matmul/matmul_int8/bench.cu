#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/cublas.cuh"

using namespace bench;

/// From 1/256 to 1/128, so that a scaled byte lies between -1 and 1.
struct Scales {
  __device__ float operator()(std::uint64_t bits) const { return (3 + Floats()(bits)) / 512; }
};

struct ByteDotProduct {
  const int4* a;
  const int4* b;
  int side;

  __device__ int operator()(std::size_t index) const {
    const int row_chunks = side / sizeof(int4);
    int sum = 0;
    for (int chunk = 0; chunk < row_chunks; ++chunk) {
      const int4 left = a[index / side * row_chunks + chunk];
      const int4 right = b[index % side * row_chunks + chunk];
      sum = __dp4a(left.x, right.x, __dp4a(left.y, right.y, sum));
      sum = __dp4a(left.z, right.z, __dp4a(left.w, right.w, sum));
    }
    return sum;
  }
};

struct ScaledSum {
  const int* sums;
  const float* a_scales;
  const float* b_scales;
  int side;

  __device__ float operator()(int index) const {
    return a_scales[index / side] * b_scales[index % side] * sums[index];
  }
};

void describe_scaled_product(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const Between<std::int8_t> any_byte{INT8_MIN, INT8_MAX};
  const std::int8_t* a = trial.input<std::int8_t>("a", cells, any_byte);
  const float* a_scales = trial.input<float>("a_scales", side, Scales());
  const std::int8_t* b = trial.input<std::int8_t>("b", cells, any_byte);
  const float* b_scales = trial.input<float>("b_scales", side, Scales());
  int* sums = trial.scratch<int>(cells);
  const ScaledSum scaled{sums, a_scales, b_scales, side};
  const auto reference = [=](half* wanted) {
    tabulate(
        sums, cells,
        ByteDotProduct{reinterpret_cast<const int4*>(a), reinterpret_cast<const int4*>(b), side});
    tabulate(wanted, cells, scaled);
  };
  // The sums are exact, so all that differs is which way a result is rounded.
  half* c = trial.output<half>("c", cells, reference, 1e-6F);
  trial.call(a, a_scales, b, b_scales, c, side, side, side);
  trial.flops = 2.0 * cells * side;
#if WORKBOOK_HAS_CUBLAS
  // cuBLAS is column-major, so it sees every matrix transposed, and is given the factors swapped.
  trial.library = [=, handle = cublas_handle()] {
    const int one = 1;
    const int zero = 0;
    require(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, side, side, side, &one, b, CUDA_R_8I,
                         side, a, CUDA_R_8I, side, &zero, sums, CUDA_R_32I, side,
                         CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
    tabulate(c, cells, scaled);
  };
#endif
}

Benchmark bench::declare() {
  return {"Multiply matrices of bytes with scales",
          cublas("cublasGemmEx, then scales"),
          {cube(4096)},
          describe_scaled_product};
}
