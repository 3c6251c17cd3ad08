// The matrix of both sparse products. As in a mesh, neighbouring rows use neighbouring columns.
#pragma once

#include "../../tests/harness/bench/program/benchmark.cuh"

namespace sparse {

using namespace bench;

constexpr const char* job = "Sparse matrix times vector";

inline Size rows_of(int rows, int width) {
  return length(rows).with("rows of " + std::to_string(width));
}

/// A square matrix whose rows are all full.
struct Mesh {
  int rows;
  int width;
  bool is_by_slot;  ///< The order of ELL, and not that of CSR.

  static Mesh of(const Size& size, bool is_by_slot) {
    return {size.side, std::stoi(size.flavor.substr(size.flavor.rfind(' '))), is_by_slot};
  }

  /// The column of an entry. A row's columns come in runs of three.
  __device__ int operator()(int entry) const {
    const int row = is_by_slot ? entry % rows : entry / width;
    const int slot = is_by_slot ? entry / rows : entry % width;
    return (row + slot % 3 + slot / 3 * 1021) % rows;
  }
};

struct Product {
  Mesh mesh;
  const int* columns;
  const float* values;
  const float* x;

  __device__ float operator()(int row) const {
    float sum = 0;
    for (int slot = 0; slot < mesh.width; ++slot) {
      const int entry = mesh.is_by_slot ? slot * mesh.rows + row : row * mesh.width + slot;
      sum += values[entry] * x[columns[entry]];
    }
    return sum;
  }
};

struct Operands : Product {
  float* y;
};

inline Operands operands(Trial& trial, const Mesh& mesh) {
  const std::size_t entries = static_cast<std::size_t>(mesh.rows) * mesh.width;
  const Floats sixteenths{4};  // Their sums are exact in any order.
  const float* values = trial.input<float>("values", entries, sixteenths);
  const Product product{mesh, trial.input_by_rule<int>("columns", entries, mesh), values,
                        trial.input<float>("x", mesh.rows, sixteenths)};
  trial.bytes = 8.0 * entries + 8.0 * mesh.rows;
  return {product, trial.output<float>("y", mesh.rows, [=](float* wanted) {
            tabulate(wanted, mesh.rows, product);
          })};
}

}  // namespace sparse
