/// @file
/// Makes a graph executable, updates it, and runs it.
#pragma once

#include "server/runtime.hpp"

namespace sim {

Executable& instantiate(Runtime& runtime, Graph& graph, unsigned long long flags);

/// Takes over the work of a graph of the same shape. Changes nothing unless it succeeds.
cudaGraphExecUpdateResultInfo update(Runtime& runtime, Executable& executable, const Graph& graph);

void launch_graph(Runtime& runtime, Executable& executable, const Stream& stream);

}  // namespace sim
