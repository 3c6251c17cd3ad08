// Within a scope, notes which bytes kernels read and wrote, so that a harness can tell output that
// a kernel computed from output that the host supplied.
#include <algorithm>

#include "checks/checks.hpp"
#include "checks/wording.hpp"
#include "engine/bit_set.hpp"
#include "report/stream.hpp"

namespace sim {
namespace {

struct Usage {
  explicit Usage(std::uint64_t bytes) : read(bytes), written(bytes) {}

  BitSet read;
  BitSet written;
  std::uint64_t downloaded = 0;
  std::uint64_t delivered = 0;
  /// Kernel-written bytes copied into it. A staging buffer passes on more than it ever holds.
  std::uint64_t received = 0;
  bool was_ever_written = false;  ///< By a kernel, in an earlier scope.
  bool is_untouched = true;
  Site kept_read_at = no_site;
};

class BufferUseCounter : public Observer {
 public:
  explicit BufferUseCounter(CheckContext context) : context_(context) {}

  void on_scope_begin() override {
    is_in_scope_ = true;
    std::deque<Allocation>& allocations = context_.device.memory.allocations();
    while (first_live_ < allocations.size() && allocations[first_live_].is_freed) ++first_live_;
    for (std::size_t index = first_live_; index < allocations.size(); ++index) {
      auto* usage = allocations[index].find_attached<Usage>();
      if (usage == nullptr) continue;
      const std::uint64_t bytes = allocations[index].bytes;
      const bool was_written = usage->was_ever_written || usage->written.count(0, bytes) != 0;
      *usage = Usage(bytes);
      usage->was_ever_written = was_written;
    }
  }

  void on_replay_planned(const Grid& /*grid*/, ReplayPlan& plan) override {
    plan.events.subscribe(*this);
  }
  [[nodiscard]] bool watches(Space space) const override {
    return is_in_scope_ && (space == Space::global || space == Space::constant);
  }

  void on_access(const Access& access) override {
    Usage& usage = usage_of(access.allocation());
    if (usage.is_untouched) {
      usage.is_untouched = false;
      if (usage.was_ever_written && access.kind() != AccessKind::store)
        usage.kept_read_at = access.site();
    }
    BitSet& bytes = access.kind() == AccessKind::load ? usage.read : usage.written;
    access.for_each_range(
        [&](std::uint64_t offset, unsigned count) { bytes.assign(offset, count, true); });
  }

  void on_transfer(const Transfer& transfer) override {
    if (!is_in_scope_) return;
    Usage* from = transfer.from != nullptr ? &usage_of(*transfer.from) : nullptr;
    const std::uint64_t computed =
        from != nullptr ? from->written.count(transfer.from_offset, transfer.bytes) : 0;
    if (from != nullptr && (transfer.to == nullptr || transfer.to->is_host_visible()))
      from->downloaded += transfer.bytes;
    if (from != nullptr && transfer.to == nullptr) from->delivered += computed;
    if (transfer.to == nullptr || transfer.is_release) return;

    usage_of(*transfer.to).received += computed;
    usage_of(*transfer.to).is_untouched = false;
    BitSet& written = usage_of(*transfer.to).written;
    if (computed == 0 || computed == transfer.bytes)
      return written.assign(transfer.to_offset, transfer.bytes, computed != 0);
    for (std::uint64_t at = 0; at < transfer.bytes; ++at) {
      written.assign(transfer.to_offset + at, 1,
                     from->written.count(transfer.from_offset + at, 1) != 0);
    }
  }

  void on_free(Allocation& allocation) override {
    if (is_in_scope_) write_use(allocation);
  }

  void on_scope_end() override {
    if (!is_in_scope_) return;
    is_in_scope_ = false;
    std::deque<Allocation>& allocations = context_.device.memory.allocations();
    for (std::size_t index = first_live_; index < allocations.size(); ++index) {
      if (!allocations[index].is_freed) write_use(allocations[index]);
    }
  }

 private:
  static Usage& usage_of(Allocation& allocation) {
    return allocation.attached<Usage>(allocation.bytes);
  }

  void write_use(Allocation& allocation) const {
    // The program's own variables have names too, but a name in the report means the harness's.
    const std::string name = is_variable(allocation.origin) ? "" : allocation.label.name;
    if (name.empty() && allocation.find_attached<Usage>() == nullptr) return;
    const Usage& usage = usage_of(allocation);
    const std::uint64_t written = usage.written.count(0, allocation.bytes);
    BufferUse use{
        name,
        allocation.address,
        allocation.bytes,
        usage.read.count(0, allocation.bytes),
        written,
        usage.downloaded,
        allocation.is_host_visible() ? std::max(written, usage.received) : usage.delivered};
    use.is_constant = allocation.space == Space::constant;
    use.is_host_visible = allocation.is_host_visible();
    if (usage.kept_read_at != no_site) {
      use.kept_name = capitalised(words_for(context_, allocation).name());
      use.kept_read_at = context_.device.sites[usage.kept_read_at];
    }
    context_.findings.write(encode_buffer(use));
  }

  CheckContext context_;
  bool is_in_scope_ = false;
  std::size_t first_live_ = 0;
};

}  // namespace

Check make_buffer_use_counter(CheckContext context) {
  return make_subscribed<BufferUseCounter>(context);
}

}  // namespace sim
