// Two `extern __shared__` arrays that are taken to be apart. They may share their memory on
// purpose, so it is a mistake only if one is read after the other has overwritten what nobody had
// read.
#include <fmt/format.h>

#include <span>

#include "checks/checks.hpp"
#include "checks/wording.hpp"
#include "engine/names.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

/// Names are as in `Instruction::dynamic_name`.
struct AliasedByte {
  std::uint16_t written_as = 0;
  std::uint16_t lost_by = 0;
  Site written_at = no_site;
  bool was_read = false;
};

class SharedAliasCheck : public Observer {
 public:
  explicit SharedAliasCheck(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& grid) override {
    has_aliases_ = grid.kernel->dynamic_shared_names > 1;
  }
  void on_replay_planned(const Grid& /*grid*/, ReplayPlan& plan) override {
    plan.is_possible &= !has_aliases_;
  }
  [[nodiscard]] bool watches(Space space) const override {
    return has_aliases_ && space == Space::shared;
  }

  void on_block_begin(Block& block) override {
    if (has_aliases_) block.attached<std::vector<AliasedByte>>().assign(block.shared.bytes, {});
  }

  void on_access(const Access& access) override {
    const std::span all(access.owner().attached<std::vector<AliasedByte>>());
    const std::uint16_t name = access.instruction.dynamic_name;
    for (const unsigned lane : EachLane{access.lanes}) {
      for (AliasedByte& byte : all.subspan(access.offsets[lane], access.bytes())) {
        if (access.kind() != AccessKind::store) {
          if (name != 0 && byte.lost_by == name) report(access, lane, byte);
          byte.was_read = true;
        } else if (name == byte.written_as) {
          byte = {name, byte.lost_by, access.site()};
        } else {
          byte = {name, name == 0 || byte.was_read ? std::uint16_t{0} : byte.written_as,
                  access.site()};
        }
      }
    }
  }

 private:
  void report(const Access& access, unsigned lane, const AliasedByte& byte) {
    Tally& tally = context_.findings.in_kernel("out-of-bounds", access.warp, lane_bit(lane),
                                               byte.written_at, access.site());
    if (!tally.needs_explanation()) return;
    const auto& variables = access.warp.grid->kernel->program->module().variables;
    tally.explanation = {
        "two extern __shared__ arrays overlap",
        fmt::format("This store to `{}` overwrote `{}`, which {} then read on {}.",
                    variable_name(variables[byte.written_as - 1].name),
                    variable_name(variables[byte.lost_by - 1].name), thread_name(access.warp, lane),
                    line_name(context_, access.site())),
        "All extern __shared__ arrays start at the same address. Declare one, and make the second "
        "a pointer into it, past the end of the first."};
  }

  CheckContext context_;
  bool has_aliases_ = false;
};

}  // namespace

Check make_shared_alias_check(CheckContext context) {
  return make_subscribed<SharedAliasCheck>(context);
}

}  // namespace sim
