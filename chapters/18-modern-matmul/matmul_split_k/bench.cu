#include "../../../tests/harness/bench/jobs/half_matmuls.cuh"

using namespace bench;

constexpr int depth = 65'536;

void describe_deep_product(Trial& trial, const Size& size) {
  half_matmuls::describe<half, float>(trial, size.side, size.side, depth);
}

Benchmark bench::declare() {
  return {"Multiply halves into a small matrix of floats",
          cublas("cublasGemmEx"),
          {square(512).with("k = " + std::to_string(depth))},
          describe_deep_product};
}
