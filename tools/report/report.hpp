/// @file
/// What the simulator tells the world: findings, and counts of what each launch did.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

/// A line of source. `line` is 0 when it is not known.
struct SourceLine {
  std::string file;
  int line = 0;

  bool operator==(const SourceLine&) const = default;
};

/// One mistake, with all its repeats folded in.
struct Finding {
  std::string kind;   ///< `out-of-bounds`, `race`, ...: see docs/findings.md.
  std::string title;  ///< A few words for a heading: "out-of-bounds read".
  SourceLine where;
  std::string message;  ///< Who did what to which buffer, and how often.
  std::string cause;    ///< One sentence on the usual cause.
  std::optional<SourceLine> other;
  std::uint64_t count = 1;
};

/// What a kernel's warps did. A request is one instruction of one warp; a sector is 32 aligned
/// bytes; a wavefront is one pass over the 32 banks. `*_lanes` and atomics count threads.
struct Counters {
  std::uint64_t global_load_requests = 0;
  std::uint64_t global_load_sectors = 0;
  std::uint64_t global_load_bytes = 0;  ///< Distinct bytes of each request, summed.
  std::uint64_t global_store_requests = 0;
  std::uint64_t global_store_sectors = 0;
  std::uint64_t global_store_bytes = 0;
  std::uint64_t global_atomics = 0;
  std::uint64_t shared_load_requests = 0;
  std::uint64_t shared_load_wavefronts = 0;
  std::uint64_t shared_load_conflicts = 0;  ///< Wavefronts beyond the fewest that the bytes need.
  std::uint64_t shared_load_lanes = 0;
  std::uint64_t shared_store_requests = 0;
  std::uint64_t shared_store_wavefronts = 0;
  std::uint64_t shared_store_conflicts = 0;
  std::uint64_t shared_store_lanes = 0;
  std::uint64_t shared_atomics = 0;
  std::uint64_t shared_atomic_requests = 0;
  std::uint64_t shared_atomic_wavefronts = 0;  ///< Lanes on one word count once.
  /// Loads, stores and atomics on another block's shared memory, once for each block that they
  /// reach. They count above too.
  std::uint64_t remote_shared_requests = 0;
  std::uint64_t remote_shared_bytes = 0;   ///< Of each thread, summed.
  std::uint64_t cluster_barriers = 0;      ///< Once for each cluster that passes one.
  std::uint64_t shuffles = 0;              ///< Requests, warp reductions included.
  std::uint64_t barriers = 0;              ///< Once for each block that passes one.
  std::uint64_t constant_load_lanes = 0;   ///< Of `__constant__` variables, not of parameters.
  std::uint64_t matrix_multiply_adds = 0;  ///< Scalar multiply-adds done on tensor cores.
  std::uint64_t async_copy_bytes = 0;      ///< From global to shared memory, by `cp.async`.
  /// Those of them that were in flight while the warp that started them used the tensor cores.
  std::uint64_t overlapped_copy_bytes = 0;
  /// Of global memory, by `cp.async.bulk`. They are in `global_*_bytes` too, but make no requests.
  std::uint64_t bulk_load_bytes = 0;
  std::uint64_t bulk_store_bytes = 0;
  /// Bulk loads by warps that run no `wgmma`, in a kernel that has it.
  std::uint64_t producer_load_bytes = 0;
  std::uint64_t warpgroup_multiply_adds = 0;  ///< The part of `matrix_multiply_adds` by `wgmma`.
  /// Those of them that began while the block had a bulk load that nobody had waited for yet.
  std::uint64_t overlapped_multiply_adds = 0;

  Counters& operator+=(const Counters& more);
};

struct LineCounters {
  SourceLine where;
  Counters counters;
};

/// The most that any one thread of a launch did, and the line on which it got there.
struct Peak {
  std::uint64_t value = 0;
  SourceLine where;
};

struct Launch {
  std::string kernel;    ///< Demangled, without its parameter list.
  SourceLine where;      ///< The kernel's definition.
  bool library = false;  ///< Defined in the toolkit's headers (CUB, Thrust).
  std::array<std::uint32_t, 3> grid{};
  std::array<std::uint32_t, 3> block{};
  std::array<std::uint32_t, 3> cluster{1, 1, 1};  ///< In blocks.
  std::uint64_t registers = 0;     ///< For each thread of the optimised build, as ptxas gave them.
  std::uint64_t local_bytes = 0;   ///< Likewise: arrays that are not in registers, and spills.
  std::uint64_t shared_bytes = 0;  ///< For each block, static and dynamic together.
  std::uint64_t resident_blocks = 0;  ///< How many of its blocks fit on one multiprocessor.
  std::uint64_t warp_slots = 0;       ///< The most warps that a multiprocessor can ever hold.
  std::uint64_t multiprocessors = 0;
  std::uint64_t instructions = 0;    ///< One for each that a warp runs, with any number of lanes.
  std::uint64_t idle_lanes = 0;      ///< Summed over those: the lanes that were elsewhere, or gone.
  bool blocks_must_coexist = false;  ///< It is cooperative, or a block has waited for another.
  Counters totals;
  std::vector<LineCounters> lines;
  std::uint64_t loading_threads = 0;  ///< Threads that loaded from global memory.
  std::uint64_t storing_threads = 0;  ///< Threads that stored to it or used an atomic on it.
  std::uint64_t printed_bytes = 0;    ///< Output of device `printf`.
  Peak global_load_bytes;
  Peak global_store_bytes;
  Peak shared_load_bytes;
  Peak printf_calls;
};

/// How one allocation was used between `begin_scope` and `end_scope`.
struct BufferUse {
  std::string name;  ///< As given to `name_buffer`; empty for the program's own allocations.
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  std::uint64_t kernel_read_bytes = 0;     ///< Distinct bytes that kernels loaded.
  std::uint64_t kernel_written_bytes = 0;  ///< Bytes that now hold what a kernel stored, here or
                                           ///< in a buffer from which they were copied.
  std::uint64_t downloaded_bytes = 0;      ///< Bytes copied to the host.
  /// Kernel-written bytes that were copied to the host, or that lie in managed or pinned memory.
  std::uint64_t delivered_bytes = 0;
  bool is_constant = false;      ///< It is a `__constant__` variable.
  bool is_host_visible = false;  ///< Managed, pinned or registered.
  /// If a kernel wrote it in an earlier scope, and this one began by reading it: what to call it,
  /// and the line of that read.
  std::string kept_name = {};
  SourceLine kept_read_at = {};
};

/// What last wrote to one byte of memory, or to the byte that was copied there.
struct Writer {
  SourceLine where;    ///< Line 0 if nothing is known to have written it.
  std::string thread;  ///< "thread (1,1) of block (1,0)"; empty for a copy or a fill by the host.
  std::uint64_t launch = 0;  ///< Counted from 1 in the scope.
  std::uint64_t block = 0;
  bool is_atomic = false;
  bool follows_another_block = false;  ///< Another block of the same launch wrote it before.
  /// What the value came from, if that had gone wrong: "a NaN that was born on this line".
  std::string flaw;
  SourceLine flaw_at;
};

/// One thing that a program queued or waited for between `begin_scope` and `end_scope`. Two steps
/// can run at once on a GPU unless `after` leads from one of them to the other.
struct Step {
  enum class Kind : std::uint8_t {
    kernel,  ///< The first of these is the first `Launch`, and so on.
    upload,
    download,
    copy,  ///< Within the device, or within the host.
    fill,
    event_record,
    event_wait,
    graph_launch,  ///< Its nodes follow as steps of their own.
    other,         ///< A host function, an empty node, or an allocation or release in stream order.
    host_wait,     ///< Any call that holds the host up until unfinished work has ended.
    graph_build,   ///< A graph is instantiated, or updated from another.
    elapsed_time,
    prefetch_to_device,
    prefetch_to_host,
  };
  static constexpr std::uint32_t default_stream = 0;
  static constexpr std::uint32_t on_host = 0xffffffff;

  Kind kind = Kind::other;
  SourceLine where;  ///< The call. For a node of a graph, the call that made the node.
  std::uint32_t stream = default_stream;
  std::uint64_t amount = 0;   ///< The bytes of a copy or fill, or the kernels of a graph build.
  std::uint64_t address = 0;  ///< Where a prefetch of `amount` bytes starts.
  bool is_pinned = false;     ///< The host side of an upload or download.
  bool is_in_graph = false;
  bool is_callers = false;  ///< The harness made it, as it does the wait after the function.
  std::vector<std::uint32_t> after;  ///< Earlier steps that end before it begins.
  std::uint32_t start = 0;           ///< For an elapsed time, the records of its two events,
  std::uint32_t stop = 0;
  float milliseconds = 0;  ///< and its result, which says nothing about a GPU.
};

/// Everything in a report stream so far.
struct Report {
  std::vector<Finding> findings;  ///< In the order in which they first happened.
  std::vector<Launch> launches;
  std::vector<BufferUse> buffers;
  std::vector<Step> steps;      ///< Of the last scope, in the order of their calls.
  std::vector<Writer> writers;  ///< One for each call of `report_writer`.
};

/// The counters by name, in the order of their declaration.
struct CounterField {
  std::string_view name;
  std::uint64_t Counters::* member;
};
const std::vector<CounterField>& counter_fields();

}  // namespace sim
