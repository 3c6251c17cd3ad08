#include <cuda_bf16.h>

#include "../../../tests/harness/bench/jobs/half_matmuls.cuh"

using namespace bench;

/// cuBLAS rounds the product before it adds it, and a product can reach 128, where cells are 1
/// apart.
constexpr float tolerance = 1;

/// Far larger than the tolerance, so that an answer cannot leave them out.
struct OldCells {
  __device__ float operator()(std::uint64_t bits) const { return 32 * Floats()(bits); }
};

struct UpdatedCell {
  const nv_bfloat16* before;
  half_matmuls::DotProduct<nv_bfloat16> dot_product;

  __device__ float operator()(std::size_t index) const {
    return __bfloat162float(before[index]) + dot_product(index);
  }
};

void describe_update(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const nv_bfloat16* a = trial.input<nv_bfloat16>("a", cells, Floats());
  const nv_bfloat16* b = trial.input<nv_bfloat16>("b", cells, Floats());
  const nv_bfloat16* before = trial.input<nv_bfloat16>("c on entry", cells, OldCells());
  const UpdatedCell updated{before, {a, b, side, side}};
  nv_bfloat16* c = trial.in_place<nv_bfloat16>(
      "c", before, cells, [=](nv_bfloat16* wanted) { tabulate(wanted, cells, updated); },
      tolerance);
  trial.call(a, b, c, side, side, side);
  trial.flops = 2.0 * cells * side;
#if WORKBOOK_HAS_CUBLAS
  trial.library = half_matmuls::gemm(a, b, c, side, side, side, 1);
#endif
}

Benchmark bench::declare() {
  return {"Add a product to a matrix of bfloat16",
          cublas("cublasGemmEx"),
          {cube(4096)},
          describe_update};
}
