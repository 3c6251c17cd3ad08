/// @file
/// Copies and fills. Every shape is a number of rows; the API calls differ only in how they say it.
#pragma once

#include "runtime/runtime.hpp"

namespace sim {

struct Rows {
  const void* start = nullptr;
  std::uint64_t pitch = 0;
};

struct Shape {
  std::uint64_t width = 0;  ///< In bytes.
  std::uint64_t height = 1;
};

/// The stream of an asynchronous call, or nothing for a synchronous one.
using Queue = std::optional<cudaStream_t>;

void copy_rows(Runtime& runtime, Rows to, Rows from, Shape shape, cudaMemcpyKind kind, Queue queue);
void fill_rows(Runtime& runtime, Rows to, int value, Shape shape, Queue queue);

}  // namespace sim
