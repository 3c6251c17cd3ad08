#include "server/transfer_checks.hpp"

#include <fmt/format.h>

#include "checks/wording.hpp"

namespace sim {
namespace {

/// From the first byte to the last. A size that overflows is as good as endless.
std::uint64_t span_of(Rows rows, CopyShape shape) {
  std::uint64_t span = 0;
  const bool overflows = __builtin_mul_overflow(rows.pitch, shape.height - 1, &span) ||
                         __builtin_add_overflow(span, shape.width, &span);
  return overflows ? ~std::uint64_t{0} : span;
}

void check_end(Context& context, const End& end, CopyShape shape, cudaError_t pitch_error,
               Timing timing) {
  const auto refuse = [&](cudaError_t status, const char* title, std::string message,
                          const char* cause) {
    context.refuse(status, "bad-copy", {title, std::move(message), cause});
  };
  if (end.rows.pitch < shape.width) {
    refuse(pitch_error, "pitch smaller than a row",
           fmt::format("Each row has {}, but the {}'s pitch is {}.", bytes_name(shape.width),
                       end.role, bytes_name(end.rows.pitch)),
           "Pitch and width are both in bytes, and the pitch is the distance from one row to the "
           "next.");
  }
  const std::uint64_t span = span_of(end.rows, shape);
  if (end.rows.start == nullptr) {
    refuse(cudaErrorInvalidValue, "copy with a null pointer",
           fmt::format("The {} is a null pointer.", end.role),
           "Allocate the buffer first, and check that the allocation succeeded.");
  }
  if (end.allocation == nullptr) {
    const Room room = context.host.room_at(end.address(0), span);
    if (room.kind == Room::Kind::heap_block && span > room.bytes) {
      refuse(
          cudaErrorInvalidValue, "copy outside its buffer",
          fmt::format(
              "This call covers {}, but the {} has {} left in its host buffer. Nothing was copied.",
              bytes_name(span), end.role, bytes_name(room.bytes)),
          "A size is the number of elements times the size of one element, in bytes, in malloc "
          "too. Rows that were allocated one by one must be copied one by one.");
    }
    if (room.kind == Room::Kind::stack_frame && span > room.bytes) {
      refuse(cudaErrorInvalidValue, "copy outside its buffer",
             fmt::format("This call covers {}, but the {} is a local variable that is smaller. "
                         "Nothing was copied.",
                         bytes_name(span), end.role),
             "Pass the pointer itself and not its address; for a vector, pass data().");
    }
    if (room.kind != Room::Kind::none) return;
    refuse(cudaErrorInvalidValue, "copy outside host memory",
           fmt::format("The {} does not point to {} of memory that the program has.", end.role,
                       bytes_name(span)),
           "The pointer was never set, or the size is larger than the host's buffer.");
  }
  const bool will_be_allocated =
      timing == Timing::later && context.graphs.memory.contains(end.allocation);
  if (end.allocation->is_freed && !will_be_allocated) {
    context.refuse(cudaErrorInvalidValue, "use-after-free",
                   {"copy after free",
                    fmt::format("The {}, {}, has been freed.", end.role,
                                words_for(context.for_checks(), *end.allocation).name()),
                    "Free a buffer only after the last copy that uses it."},
                   context.host_calls.site_of(end.allocation->freed_by));
  }
  if (end.allocation->holds(address_of(end.rows.start), span)) return;
  const auto offset = static_cast<std::int64_t>(end.offset(0));
  refuse(cudaErrorInvalidValue, "copy outside its buffer",
         fmt::format("This call covers {}{}, but the {}, {}, holds {}. Nothing was copied.",
                     bytes_name(span), offset == 0 ? "" : fmt::format(" from byte {} on", offset),
                     end.role, words_for(context.for_checks(), *end.allocation).name(),
                     bytes_name(end.allocation->bytes)),
         "Sizes are in bytes, here and in the allocation: the count of elements times sizeof one "
         "element.");
}

/// Managed and pinned memory may stand for either side.
void check_direction(Context& context, const End& to, const End& from, cudaMemcpyKind kind) {
  if (kind == cudaMemcpyDefault) return;
  constexpr std::array names{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                             "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
  const auto index = static_cast<unsigned>(kind);
  if (index >= names.size()) {
    context.refuse(cudaErrorInvalidMemcpyDirection, "bad-copy",
                   {"copy with no direction", fmt::format("{} is not a cudaMemcpyKind.", index),
                    "Check the order of the arguments."});
  }
  const bool to_device = has_lane(index, 0);
  const bool from_device = has_lane(index, 1);
  const bool lacks_device =
      (to_device && to.allocation == nullptr) || (from_device && from.allocation == nullptr);
  if (!lacks_device && (to_device || !to.is_device_only()) &&
      (from_device || !from.is_device_only()))
    return;

  const auto side = [](const End& end) { return end.is_device_only() ? "device" : "host"; };
  context.report(
      "bad-copy",
      {"copy in the wrong direction",
       fmt::format(
           "The call says {}, but its source is {} memory and its destination is {} memory.",
           names[index], side(from), side(to)),
       context.modules.variable(to.rows.start) != nullptr ||
               context.modules.variable(from.rows.start) != nullptr
           ? "A __device__ or __constant__ variable is copied with cudaMemcpyToSymbol and "
             "cudaMemcpyFromSymbol."
           : "The destination comes first and then the source. Pass the pointer itself, not its "
             "address."});
  // A GPU's runtime lets device memory pass for host memory, but not the other way round.
  demand(!lacks_device);
}

template <class Checks>
void check_or_excuse(Context& context, const End& to, const End* from, const Checks& checks) {
  try {
    checks();
  } catch (const ApiError&) {
    // With the ends swapped by mistake, it is the source that was meant to be filled.
    Allocation* meant =
        to.allocation != nullptr || from == nullptr ? to.allocation : from->allocation;
    if (meant != nullptr && !meant->is_freed)
      context.device.tell<&Observer::on_failed_transfer>(*meant);
    throw;
  }
}

}  // namespace

void check_copy(Context& context, const End& to, const End& from, CopyShape shape,
                cudaMemcpyKind kind, Timing timing) {
  check_or_excuse(context, to, &from, [&] {
    if (to.rows.start != nullptr && from.rows.start != nullptr)
      check_direction(context, to, from, kind);
    const cudaError_t pitch_error =
        shape.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
    check_end(context, to, shape, pitch_error, timing);
    check_end(context, from, shape, pitch_error, timing);
  });
}

void check_fill(Context& context, const End& to, CopyShape shape, Timing timing) {
  check_or_excuse(context, to, nullptr, [&] {
    if (to.allocation == nullptr && to.rows.start != nullptr) {
      context.refuse(
          cudaErrorInvalidValue, "bad-copy",
          {"cudaMemset on host memory", "The pointer is to host memory, so nothing was set.",
           "Pass the device pointer itself, not its address. For host memory, use memset."});
    }
    check_end(context, to, shape, cudaErrorInvalidValue, timing);
  });
}

}  // namespace sim
