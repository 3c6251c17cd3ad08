/// @file
/// Work that does not run in the call that describes it: a graph's, or what a host function holds
/// up.
#pragma once

#include "server/context.hpp"

namespace sim {

/// Whether the stream's next work must go to `defer_work`.
bool defers_work(Context& context, const Stream& stream);
/// Adds it to the stream's capture, or else queues it.
void defer_work(Context& context, Stream& stream, Work work);
/// Runs it, or holds it if a host function comes first.
void submit_work(Context& context, const Work& work, const Operation& operation);

}  // namespace sim
