// Holds the registers of a `wgmma` to its fence and its wait.
//
// With `-G` the compiler itself copies accumulators to and from local memory around each `wgmma`.
// So each register and each local word has a stamp, which copies pass on: the product that gave the
// value, or else the span between two fences in which it was made. The optimiser may move other
// instructions across a fence or a wait, so stamps are kept only in `-G` code.
#include <fmt/format.h>

#include <deque>

#include "checks/checks.hpp"
#include "checks/wording.hpp"
#include "engine/async_proxy.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

/// No two products or spans have the same. 0 is none.
using Stamp = std::uint32_t;
/// Of a number in the code, which is as new as the store that puts it in an array.
constexpr Stamp literal = 1;

struct Stamps {
  std::vector<Stamp> all;

  Stamp& operator[](std::size_t index) {
    if (index >= all.size()) all.resize(index + 1);
    return all[index];
  }
  Stamp of_source(const Instruction& instruction, unsigned which) {
    const Slot slot = instruction.sources[which].slot;
    return slot >= constant_slot ? literal : (*this)[slot];
  }
};

struct OpenProducts {
  struct Product {
    Stamp stamp;
    Site site;
    std::uint32_t group;
  };

  [[nodiscard]] const Product* find(Stamp stamp) const {
    if (products.empty() || stamp < products.front().stamp) return nullptr;
    const auto found = std::ranges::lower_bound(products, stamp, {}, &Product::stamp);
    return found != products.end() && found->stamp == stamp ? &*found : nullptr;
  }

  std::deque<Product> products;
  std::uint32_t committed = 0;
  Stamp span = 0;  ///< Since the warp's last fence.
};

class AccumulatorCheck : public Observer {
 public:
  explicit AccumulatorCheck(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& grid) override {
    is_active_ = grid.kernel->uses_warpgroups;
    keeps_stamps_ = is_active_ && grid.kernel->program->module().is_debug;
    context_.device.tells_steps |= keeps_stamps_;
  }
  void on_launch_end(const Grid& /*grid*/) override {
    if (keeps_stamps_) context_.device.tells_steps = false;
  }
  void on_replay_planned(const Grid& /*grid*/, ReplayPlan& plan) override {
    plan.is_possible &= !is_active_;
  }
  [[nodiscard]] bool watches(Space space) const override {
    return keeps_stamps_ && space != Space::constant;
  }

  void on_block_begin(Block& block) override {
    if (!is_active_) return;
    for (Warp& warp : block.warps) warp.attached<OpenProducts>() = {};
  }

  void on_async_step(Warp& warp, Lanes /*lanes*/, AsyncStep step, unsigned groups_left) override {
    auto& open = warp.attached<OpenProducts>();
    if (step == AsyncStep::product_fence) open.span = ++last_stamp_;
    if (step == AsyncStep::commit_products) ++open.committed;
    while (step == AsyncStep::await_products && !open.products.empty() &&
           open.committed - open.products.front().group > groups_left) {
      open.products.pop_front();
    }
  }

  void on_warpgroup_product(const WarpgroupProduct& product) override {
    auto& open = product.warp.attached<OpenProducts>();
    if (open.span == 0) return report_missing_fence(product, "it had run no wgmma.fence");
    if (!has_stamps()) return;
    open.products.push_back({++last_stamp_, product.site(), open.committed});
    for (const Path& path : product.party.paths) {
      auto& stamps = path.frame->attached<Stamps>();
      for (const Slot slot : product.operation.a.slots) {
        check_use(product.warp, all_lanes, product.site(), stamps[slot]);
        if (stamps[slot] == open.span)
          report_missing_fence(product, "its left factor was set after the last wgmma.fence");
      }
      for (const Slot slot : product.operation.d.slots) {
        if (std::exchange(stamps[slot], last_stamp_) == open.span && product.accumulates)
          report_missing_fence(product, "its sums were set after the last wgmma.fence");
      }
    }
  }

  void on_step(Warp& warp, const Instruction& instruction, Lanes lanes) override {
    if (!keeps_stamps_) return;
    Frame& frame = *warp.frame;
    auto& stamps = frame.attached<Stamps>();
    if (&instruction == frame.code) {
      stamps.all.clear();
      frame.locals.attached<Stamps>().all.clear();
    }
    const auto& open = warp.attached<OpenProducts>();
    const bool copies = instruction.flow == Flow::copy || instruction.flow == Flow::rearrange;
    // What a store does with its values depends on where they go.
    const unsigned used = instruction.flow == Flow::memory ? 1 : instruction.source_count;
    Stamp result = copies ? 0 : open.span;
    for (unsigned index = 0; index < used; ++index) {
      const Stamp stamp = stamps.of_source(instruction, index);
      if (!copies) check_use(warp, lanes, frame.blame(instruction), stamp);
      if (copies && index < instruction.data_sources && open.find(result) == nullptr)
        result = std::max(result, stamp);
    }
    for (unsigned index = 0; index < instruction.result_count; ++index)
      stamps[instruction.results[index]] = result;
    stamps[discard_slot] = 0;
    if (instruction.control != Control::call) return;
    for (const SlotRange& argument : frame.function->calls[instruction.target].arguments)
      check_use(warp, lanes, frame.blame(instruction), stamps[argument.first]);
  }

  void on_access(const Access& access) override {
    if (!has_stamps() || access.instruction.carrier == Carrier::bulk_copy) return;
    const Instruction& instruction = access.instruction;
    auto& stamps = access.warp.frame->attached<Stamps>();
    if (access.region.space != Space::local) {
      for (unsigned index = 1; index < instruction.source_count; ++index)
        check_use(access.warp, access.lanes, access.site(), stamps.of_source(instruction, index));
      return;
    }
    const auto& open = access.warp.attached<OpenProducts>();
    const std::uint64_t start =
        access.offsets[first_lane(access.lanes)] % (access.region.bytes / warp_size);
    const unsigned size = instruction.type.bytes();
    for (unsigned byte = 0; byte < access.bytes(); byte += std::min(size, 4U)) {
      Stamp& word = access.region.attached<Stamps>()[(start + byte) / 4];
      if (access.kind() == AccessKind::load) {
        stamps[instruction.results[byte / size]] = word;
        continue;
      }
      const Stamp stored = stamps.of_source(instruction, 1 + byte / size);
      if (open.find(stored) == nullptr)
        check_use(access.warp, access.lanes, access.site(), word, "overwrote");
      word = stored == literal ? open.span : stored;
    }
  }

 private:
  /// A check that explains a wrong output may stop the steps.
  [[nodiscard]] bool has_stamps() const { return keeps_stamps_ && context_.device.tells_steps; }

  void check_use(Warp& warp, Lanes lanes, Site site, Stamp stamp, const char* verb = "used") {
    const OpenProducts::Product* product = warp.attached<OpenProducts>().find(stamp);
    if (product == nullptr) return;
    Tally& tally = context_.findings.in_kernel("race", warp, lanes, site, product->site);
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        "sums touched before the wait",
        fmt::format("{} {} a sum that the wgmma on {} may still be computing.",
                    capitalised(thread_name(warp, first_lane(lanes))), verb,
                    line_name(context_, product->site)),
        "The sums belong to the tensor cores until wgmma.commit_group and then wgmma.wait_group. A "
        "wait for N leaves the N newest groups in flight, so wait for 0 before the sums are used."};
  }

  void report_missing_fence(const WarpgroupProduct& product, const char* when) {
    Tally& tally = context_.findings.in_kernel("race", product.warp, all_lanes, product.site());
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        "missing wgmma.fence",
        fmt::format("{} started a wgmma, and {}.", capitalised(thread_name(product.warp, 0)), when),
        "wgmma.fence hands registers over to the tensor cores. It comes before the first wgmma, "
        "and again whenever other instructions have set its sums or its left factor."};
  }

  CheckContext context_;
  bool is_active_ = false;
  bool keeps_stamps_ = false;
  Stamp last_stamp_ = literal;
};

}  // namespace

Check make_accumulator_check(CheckContext context) {
  return make_subscribed<AccumulatorCheck>(context);
}

}  // namespace sim
