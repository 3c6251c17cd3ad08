/// @file
/// Copies and fills. Every shape is a number of rows; the API calls differ only in how they say it.
#pragma once

#include "server/context.hpp"

namespace sim {

struct Rows {
  const void* start = nullptr;
  std::uint64_t pitch = 0;
};

struct CopyShape {
  std::uint64_t width = 0;  ///< In bytes.
  std::uint64_t height = 1;
};

/// The stream of an asynchronous call, or nothing for a synchronous one.
using Queue = std::optional<cudaStream_t>;

Rows slice_of(const cudaPitchedPtr& volume, const cudaPos& corner, std::size_t slice);
cudaMemcpy3DParms as_volume(Rows to, Rows from, CopyShape shape, cudaMemcpyKind kind);

/// These do the work, or add it to the stream's capture.
void copy_rows(Context& context, Rows to, Rows from, CopyShape shape, cudaMemcpyKind kind,
               Queue queue);
void fill_rows(Context& context, Rows to, int value, CopyShape shape, Queue queue);

Work copy_node(Context& context, const cudaMemcpy3DParms& copy);
Work fill_node(Context& context, const cudaMemsetParams& fill);
void run_copy_node(Context& context, const cudaMemcpy3DParms& copy, const Operation& operation);
void run_fill_node(Context& context, const cudaMemsetParams& fill, const Operation& operation);

}  // namespace sim
