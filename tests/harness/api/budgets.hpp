/// @file
/// Ready-made budgets. "Per element" divides by the rows times columns of the case's shape.
#pragma once

#include <vector>

#include "harness/api/measurement.hpp"

namespace harness {

/// The student's own kernels do the work, spread over at least 256 threads. Most exercises start
/// from this.
std::vector<Budget> parallel_work();

/// No kernel of CUB or Thrust is launched.
Budget own_kernels();

/// Most traffic comes from launches in which at least `threads` threads touch global memory, and
/// no thread moves more than `even_shares` times an even share of the data among that many.
Budget spread_over_threads(int threads, int even_shares = 8);

/// All launches together start at most this many threads.
Budget threads_at_most(int threads);

/// A thread that stores writes at least `fewest` output cells on average, and none more than
/// `most`.
Budget outputs_per_thread(double fewest, double most);

/// No thread has more local memory than this: arrays that are not in registers, and spills.
Budget local_bytes_at_most(int bytes);

/// No thread calls `printf` more often than this.
Budget prints_per_thread_at_most(int calls);

/// Global loads, or stores, move at most this many bytes in sectors for each byte that is used.
/// Whole aligned rows give 1, every other float 2, and a column of floats 8.
Budget coalesced_loads(double moved_per_used);
Budget coalesced_stores(double moved_per_used);

/// Kernels load at most this many bytes from global memory per element.
Budget loaded_bytes_per_element_at_most(double bytes);

Budget global_atomics_per_element_at_most(double atomics);
Budget shared_atomics_per_element_at_most(double atomics);

/// Shared accesses take at most this many wavefronts for each that they need: 1 is no conflict.
Budget bank_conflicts_at_most(double wavefronts_per_needed);

/// Bounds on shared loads and stores, counted for each thread that takes part.
Budget shared_accesses_per_element_at_least(double accesses);
Budget shared_accesses_per_element_at_most(double accesses);

/// On average, at least this many of a warp's 32 lanes take part in a shared load or store.
Budget active_lanes_at_least(double lanes);

}  // namespace harness
