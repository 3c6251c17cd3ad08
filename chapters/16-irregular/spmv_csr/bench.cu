#include "../sparse_bench.cuh"
#include "task.hpp"

using namespace sparse;

struct RowStart {
  int width;
  __device__ int operator()(int row) const { return row * width; }
};

void describe_product(Trial& trial, const Size& size) {
  const Mesh mesh = Mesh::of(size, /*is_by_slot=*/false);
  const Operands of = operands(trial, mesh);
  const int* starts = trial.input_by_rule<int>("row_starts", mesh.rows + 1, RowStart{mesh.width});
  trial.call(Csr{mesh.rows, mesh.rows, mesh.rows * mesh.width, starts, of.columns, of.values}, of.x,
             of.y);
}

Benchmark bench::declare() {
  return {job, {}, {rows_of(1 << 20, 27), rows_of(1 << 17, 216)}, describe_product};
}
