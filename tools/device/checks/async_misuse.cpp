#include "checks/async_misuse.hpp"

#include <fmt/format.h>

#include "checks/wording.hpp"
#include "engine/async_proxy.hpp"

namespace sim {
namespace {

class AsyncMisuseWords {
 public:
  AsyncMisuseWords(CheckContext context, const AsyncMisuse& misuse)
      : context_(context),
        misuse_(misuse),
        thread_(capitalised(thread_name(*misuse.warp, misuse.lane))) {}

  void report() const {
    using Problem = AsyncMisuse::Problem;
    const auto value = static_cast<std::int64_t>(misuse_.value);
    switch (misuse_.problem) {
      case Problem::shared_misaligned:
        return say("misaligned", "misaligned bulk copy",
                   fmt::format("passed a shared address that is {} past a multiple of {}",
                               bytes_name(value), misuse_.limit),
                   "A plain bulk copy needs 16 bytes, and a tensor copy 128. Declare the tile with "
                   "alignas(128), or with alignas(1024) if it is swizzled. An extern __shared__ "
                   "array needs that too.");
      case Problem::global_misaligned:
        return say(
            "misaligned", "misaligned bulk copy",
            fmt::format("passed a global address that is {} past a multiple of 16",
                        bytes_name(value)),
            "Check the length of a row. Copy what does not fit with ordinary loads and stores.");
      case Problem::size_misaligned:
        return say(
            "misaligned", "bad size of a bulk copy",
            fmt::format("started a copy of {}, which is no multiple of 16", bytes_name(value)),
            "The size is in bytes. Copy the last few with ordinary loads and stores.");
      case Problem::corner_misaligned:
        return say(
            "misaligned", "misaligned box",
            fmt::format("named a box that starts {} bytes into a row, which is no multiple "
                        "of 16",
                        value),
            "The first coordinate is the column. Start the box at a multiple of 16 bytes, and "
            "make it wider if it must reach further left.");
      case Problem::corner_negative:
        return say("bad-copy", "store to a negative coordinate",
                   "started a tensor store with a negative coordinate",
                   "Only a load may start before the tensor. A store may only run past its end.");
      case Problem::wrong_space:
        return say(
            "bad-copy", "address in the wrong memory",
            "passed an address that is not in the memory that this instruction needs",
            "The destination of a copy comes first. A tile and a barrier must be __shared__, "
            "and PTX takes their addresses from __cvta_generic_to_shared.");
      case Problem::barrier_elsewhere:
        return say("bad-copy", "barrier in another block",
                   "named a barrier that is not in the block which the copy goes to",
                   "Map both the tile and the barrier to the same rank.");
      case Problem::tile_outside: return report_overrun();
      case Problem::no_tensor_map:
        return say("bad-copy", "not a tensor map",
                   "passed a CUtensorMap that cuTensorMapEncodeTiled has not filled in",
                   "Check what that call returned, and pass the address of the map itself.");
      case Problem::tensor_map_misplaced:
        return say(
            "bad-copy", "tensor map out of reach",
            "passed a tensor map that is not at a multiple of 64 bytes in the kernel's "
            "parameters, in constant memory or in global memory",
            "Declare the parameter as const __grid_constant__ CUtensorMap, and hand it on by "
            "reference. Otherwise its address is that of a local copy.");
      case Problem::wrong_rank:
        return say(
            "bad-copy", "wrong number of coordinates",
            fmt::format("gave {} coordinates for a tensor map of rank {}", value, misuse_.limit),
            "The instruction's .1d to .5d must be the rank that the map was made with.");
      case Problem::no_such_block:
        return say("bad-copy", "copy to a block outside the cluster",
                   fmt::format("passed the mask {:#x}, in a cluster of {}", value, misuse_.limit),
                   "Bit n of the mask stands for the block of rank n.");
      case Problem::bytes_differ: return report_bytes();
      case Problem::too_many_arrivals:
        return say(
            "barrier", "too many arrivals",
            fmt::format("arrived at {}, whose phase {} needed {} more arrivals, of {} in all",
                        barrier(misuse_), misuse_.barrier.phase.number, misuse_.barrier.pending,
                        misuse_.barrier.arrivals),
            "The count in mbarrier.init is that of the threads which arrive in each phase. "
            "Usually just one thread arrives, expects the bytes and starts the copies.");
      case Problem::endless_wait: return report_endless_wait();
      case Problem::warps_missing:
        return say(
            "barrier", "wgmma by part of a warpgroup",
            fmt::format("ran this wgmma, but threads {} to {} of its block did not",
                        value * warp_size, (value + 1) * warp_size - 1),
            "A warpgroup is 128 threads that start at a multiple of 128, and all of them run "
            "each wgmma. Put a producer warp after the warpgroups, not before them.");
      case Problem::warps_differ:
        return say(
            "barrier", "warps disagree on a wgmma",
            "ran another wgmma than the first warp of its warpgroup, or with other descriptors",
            "All four warps pass the same descriptors, and each gets its own 16 rows by "
            "itself. Work them out from threadIdx.x / 128.",
            misuse_.other->site);
    }
  }

 private:
  void say(std::string_view kind, const char* title, const std::string& deed, const char* cause,
           Site other = no_site) const {
    Site site = misuse_.site;
    if (site == no_site) site = context_.host_calls.site_of(misuse_.warp->grid->operation.call);
    Tally& tally = context_.findings.once(kind, site);
    if (other != site) tally.other = other;
    tally.explanation = {title, fmt::format("{} {}.", thread_, deed), cause};
  }

  static std::string barrier(const AsyncMisuse& misuse) {
    return barrier_name(*misuse.warp->grid, misuse.barrier.phase.address);
  }

  void report_overrun() const {
    if (misuse_.array == nullptr) {
      return say(
          "out-of-bounds", "tile outside shared memory",
          "passed a descriptor whose address is in no shared array",
          "Bits 0 to 13 of a descriptor are (address & 0x3FFFF) >> 4, where the address comes "
          "from __cvta_generic_to_shared.");
    }
    const ArrayWords array(misuse_.array->label, "a shared array", misuse_.array->bytes, 1);
    say("out-of-bounds", "tile outside its array",
        fmt::format("passed a tile that spans {} from byte {} of {}, which holds {}",
                    bytes_name(misuse_.limit), static_cast<std::int64_t>(misuse_.value),
                    array.name(), bytes_name(misuse_.array->bytes)),
        "A tensor copy moves its whole box, and a wgmma reads its whole shape with the strides in "
        "its "
        "descriptor. Check those against the array, or against the launch's shared bytes.");
  }

  void report_bytes() const {
    const BarrierContent& content = misuse_.barrier;
    say("barrier", "expected bytes differ from those copied",
        fmt::format("needs phase {} of {} to end. That phase expects {}, but its copies bring {}",
                    content.phase.number, barrier(misuse_), bytes_name(content.expected_bytes),
                    content.copied_bytes),
        content.expected_bytes > content.copied_bytes
            ? "So a GPU waits for ever. Expect exactly the bytes of the copies that name this "
              "barrier, once for each phase."
            : "So a GPU ends the phase too early, or never. Expect the bytes, not the elements, of "
              "all copies that name this barrier. A box counts in full, even outside its tensor.",
        content.expected_at != no_site ? content.expected_at : content.copied_at);
  }

  static std::string wait_words(const AsyncMisuse& wait) {
    const BarrierContent& content = wait.barrier;
    return fmt::format("for phase {} of {}, which has had {} of its {} arrival{}",
                       content.phase.number, barrier(wait), content.arrivals - content.pending,
                       content.arrivals, content.arrivals == 1 ? "" : "s");
  }

  void report_endless_wait() const {
    std::string deed = "waits for ever " + wait_words(misuse_);
    const AsyncMisuse* other = misuse_.other;
    if (other != nullptr) {
      deed += fmt::format(". Meanwhile {} waits on {} {}", thread_name(*other->warp, other->lane),
                          line_name(context_, other->site), wait_words(*other));
    }
    say("barrier", "wait that never ends", deed,
        "A wait names its phase only by parity: 0 for a barrier's first phase, 1 for its second, "
        "and "
        "so on. If an earlier phase was meant, check the parity. If not, check that the count in "
        "mbarrier.init is that of the threads which arrive.",
        other != nullptr ? other->site : no_site);
  }

  CheckContext context_;
  const AsyncMisuse& misuse_;
  std::string thread_;
};

}  // namespace

void report_async_misuse(CheckContext context, const AsyncMisuse& misuse) {
  AsyncMisuseWords(context, misuse).report();
}

}  // namespace sim
