/// @file
/// Ready-made budgets on the order of the work. Two pieces of work can overlap if nothing makes
/// either wait for the other. Shares are from 0 to 1, and are measured in 64ths.
#pragma once

#include <string>

#include "harness/api/measurement.hpp"

namespace harness {

/// This share of the uploaded bytes, and of the downloaded ones, moves between pinned memory and
/// the device, and can overlap an equal share of the kernels' work.
Budget copies_overlap_kernels(double share);

/// This share of the kernels' work can overlap other kernels' work.
Budget kernels_overlap(double share);

/// From the first kernel that it queues to the last, the host waits for nothing.
Budget no_host_wait_between_kernels();

/// Graphs do this share of the kernels' work.
Budget work_in_graphs(double share);

/// On average, each kernel node that is instantiated runs this often.
Budget graph_nodes_reused(double runs);

enum class Timed { kernels, kernels_and_copies };

/// The `elapsed_output` of this name is the time between two events. All the timed work lies
/// between them, and no other upload or download can.
Budget events_bracket(const std::string& output, Timed timed);

}  // namespace harness
