#include "../sparse_bench.cuh"
#include "task.hpp"

using namespace sparse;

void describe_product(Trial& trial, const Size& size) {
  const Mesh mesh = Mesh::of(size, /*is_by_slot=*/true);
  const Operands of = operands(trial, mesh);
  trial.call(Ell{mesh.rows, mesh.rows, mesh.width, of.columns, of.values}, of.x, of.y);
}

Benchmark bench::declare() { return {job, {}, {rows_of(1 << 20, 27)}, describe_product}; }
