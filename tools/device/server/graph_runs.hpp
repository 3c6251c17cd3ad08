/// @file
/// Makes a graph executable, updates it, and runs it.
#pragma once

#include "server/context.hpp"

namespace sim {

Executable& instantiate(Context& context, Graph& graph, unsigned long long flags);

/// Takes over the work of a graph of the same shape. Changes nothing unless it succeeds.
cudaGraphExecUpdateResultInfo update(Context& context, Executable& executable, const Graph& graph);

void launch_graph(Context& context, Executable& executable, const Stream& stream);

}  // namespace sim
