#include "engine/decode/tidy.hpp"

#include <numeric>
#include <optional>
#include <queue>

#include "engine/decode/liveness.hpp"
#include "engine/grid.hpp"

namespace sim {
namespace {

/// Visits the registers that something other than an instruction's operands names. Of a range, it
/// is `visit(first, count)`.
template <class Visit>
void for_each_pinned(Function& function, const Visit& visit) {
  const auto visit_call = [&](Call& call) {
    for (SlotRange& range : call.arguments) visit(range.first, range.count);
    for (SlotRange& range : call.results) visit(range.first, range.count);
  };
  const auto visit_one = [&](Slot& slot) { visit(slot, 1); };
  visit_call(function.signature);
  std::ranges::for_each(function.calls, visit_call);
  for (MatrixOperation& operation : function.matrix_operations) {
    for (Fragment* fragment : {&operation.a, &operation.b, &operation.c, &operation.d}) {
      std::ranges::for_each(fragment->slots, visit_one);
      for (CellPlace& cell : fragment->cells) visit_one(cell.slot);
    }
  }
  for (Instruction& piece : function.pieces) {
    for_each_read(piece, visit_one);
    for_each_written(piece, visit_one);
  }
}

bool is_pure(const Instruction& instruction) {
  return has_only_a_result(instruction.operation) && instruction.guard == discard_slot;
}

bool gives_same(const Instruction& a, const Instruction& b) {
  return a.operation == b.operation && a.execute == b.execute && a.mode == b.mode &&
         a.offset == b.offset && a.type == b.type &&
         std::ranges::equal(a.sources, b.sources, {}, &Source::slot, &Source::slot);
}

class Tidier {
 public:
  Tidier(Function& function, bool is_kernel, const std::function<Slot(std::uint64_t)>& constant)
      : function_(function), code_(function.code), is_kernel_(is_kernel), constant_(constant) {}

  void run() {
    pin_registers();
    find_definitions();
    for (Instruction& instruction : code_) simplify(instruction);
    if (is_kernel_) move_to_prologue();
    drop_what_is_not_needed();
    share_registers();
  }

 private:
  /// One that may be read before it is written stays as it is, since checks follow it.
  void pin_registers() {
    is_pinned_.resize(function_.registers);
    is_pinned_[discard_slot] = true;
    for_each_pinned(function_, [&](Slot first, std::uint32_t count) {
      std::fill_n(is_pinned_.begin() + first, count, true);
    });
    const std::vector<Lifetime> lifetimes = lifetimes_in(function_);
    for (Slot slot = 0; slot < function_.registers; ++slot) {
      if (lifetimes[slot].is_read_first) is_pinned_[slot] = true;
    }
    std::erase_if(function_.starts_unset, [&](Slot slot) { return !is_pinned_[slot]; });
  }

  void find_definitions() {
    std::vector<std::uint32_t> writes(function_.registers);
    definitions_.resize(function_.registers);
    for (const Instruction& instruction : code_) {
      for_each_written(instruction, [&](Slot slot) {
        definitions_[slot] = ++writes[slot] == 1 && !is_pinned_[slot] ? &instruction : nullptr;
      });
    }
  }

  /// A register that is written in one place, and always before it is read, still has the same
  /// value wherever something that was computed from it is read.
  [[nodiscard]] bool is_stable(Source source) const {
    return source.slot >= constant_slot || definitions_[source.slot] != nullptr;
  }

  /// The instruction that gave a source its value, if its own sources can be read in its place.
  [[nodiscard]] const Instruction* origin_of(Slot slot) const {
    const Instruction* origin = slot < constant_slot ? definitions_[slot] : nullptr;
    const auto stable = [&](Source source) { return is_stable(source); };
    return origin != nullptr && is_pure(*origin) && std::ranges::all_of(origin->sources, stable)
               ? origin
               : nullptr;
  }

  [[nodiscard]] std::optional<std::uint64_t> value_of(Source source) const {
    if (!is_constant(source.slot)) return std::nullopt;
    const LaneValues& values = function_.constants[source.slot - constant_slot];
    LaneValues same;
    same.fill(values[0]);
    return same == values ? std::optional(values[0]) : std::nullopt;
  }

  void simplify(Instruction& instruction) {
    for (Source& source : instruction.sources) look_through_copy(source);
    look_through_negation(instruction);
    if (!is_pure(instruction) || instruction.operation >= Operator::read_fixed) return;
    if (!fold(instruction)) join_address_steps(instruction);
  }

  void look_through_copy(Source& source) const {
    const Instruction* copy = origin_of(source.slot);
    const bool is_copy = copy != nullptr && copy->flow == Flow::copy && copy->source_count == 1;
    if (is_copy && source.bits <= copy->sources[0].bits) source.slot = copy->sources[0].slot;
  }

  void look_through_negation(Instruction& instruction) const {
    const Instruction* flip = origin_of(instruction.guard);
    if (flip == nullptr || flip->operation != Operator::xor_32 ||
        flip->sources[0].slot >= constant_slot ||
        (value_of(flip->sources[1]).value_or(0) & 1) == 0) {
      return;
    }
    instruction.guard = flip->sources[0].slot;
    instruction.guard_negated = !instruction.guard_negated;
  }

  /// Runs an instruction whose sources are all constants now, in place of every time.
  bool fold(Instruction& instruction) {
    if (!std::ranges::all_of(instruction.sources,
                             [&](Source source) { return value_of(source).has_value(); })) {
      return false;
    }
    scratch_.prepare_for(function_);
    Warp warp;
    warp.frame = &scratch_;
    instruction.execute(warp, instruction, all_lanes);
    instruction.sources = {Source{constant_(warp.result(instruction)[0])}};
    instruction.source_count = 1;
    use(instruction, Operator::copy_64).flow = Flow::copy;
    return true;
  }

  /// `base + (extended index << distance)` becomes one instruction.
  void join_address_steps(Instruction& sum) const {
    if (sum.operation != Operator::add_64) return;
    for (const unsigned side : {0, 1}) {
      const Instruction* scaled = origin_of(sum.sources[side].slot);
      if (scaled == nullptr || scaled->site != sum.site) continue;
      const Instruction* index = scaled;
      if (scaled->operation == Operator::shift_left_64) {
        index = origin_of(scaled->sources[0].slot);
        if (index == nullptr || index->site != sum.site ||
            (index->operation != Operator::extend_s32 &&
             index->operation != Operator::extend_u32)) {
          continue;
        }
      } else if ((scaled->operation != Operator::scaled_add_s32 &&
                  scaled->operation != Operator::scaled_add_u32) ||
                 value_of(scaled->sources[2]) != 0) {
        continue;
      }
      const bool is_signed =
          index->operation == Operator::extend_s32 || index->operation == Operator::scaled_add_s32;
      sum.sources = {Source{index->sources[0].slot, 32}, Source{}, sum.sources[1 - side]};
      sum.source_count = 3;
      sum.mode = scaled->mode;
      use(sum, is_signed ? Operator::scaled_add_s32 : Operator::scaled_add_u32).flow =
          Flow::compute;
      return;
    }
  }

  /// Whoever read such a result now reads the prologue's, which leaves the instruction unneeded.
  void move_to_prologue() {
    constexpr std::size_t longest_prologue = 96;  // Each warp of a block keeps all its results.
    std::vector<Instruction>& prologue = function_.prologue;
    std::vector<Slot> moved(function_.registers);
    std::iota(moved.begin(), moved.end(), 0);
    const auto follow = [&](Slot& slot) { slot = slot < constant_slot ? moved[slot] : slot; };
    for (Instruction& instruction : code_) {
      for_each_read(instruction, follow);
      const Slot result = instruction.results[0];
      const auto is_fixed = [](Source source) { return source.slot >= constant_slot; };
      if (!is_pure(instruction) || instruction.operation == Operator::read_fixed ||
          instruction.operation == Operator::block_position || definitions_[result] == nullptr ||
          !std::ranges::all_of(instruction.sources, is_fixed)) {
        continue;
      }
      const auto twin = std::ranges::find_if(
          prologue, [&](const Instruction& other) { return gives_same(instruction, other); });
      const auto number = static_cast<Slot>(twin - prologue.begin());
      if (number == longest_prologue) continue;
      if (number == prologue.size()) prologue.emplace_back(instruction).results[0] = number;
      moved[result] = launch_slot + number;
    }
    constexpr unsigned most_known_places = 2000;
    for (Instruction& instruction : code_) {
      for_each_read(instruction, follow);
      if (instruction.flow == Flow::memory && !instruction.is_strong &&
          instruction.sources[0].slot >= constant_slot &&
          function_.known_places < most_known_places) {
        instruction.known_place = ++function_.known_places;
      }
    }
  }

  void drop_what_is_not_needed() {
    std::vector<std::uint32_t> reads(function_.registers);
    for (const Instruction& instruction : code_) {
      for_each_read(instruction, [&](Slot slot) { ++reads[slot]; });
    }
    // Going backwards, this is how many instructions are kept from each position on.
    std::vector<std::uint32_t> kept_from(code_.size() + 1);
    std::vector<Instruction> kept;
    for (std::size_t at = code_.size(); at-- > 0;) {
      Instruction& instruction = code_[at];
      const Slot result = instruction.results[0];
      const bool has_no_reader = !is_pinned_[result] && reads[result] == 0;
      const bool is_unread = is_pure(instruction) && has_no_reader;
      if (has_no_reader && instruction.access == AccessKind::atomic) {
        instruction.result_count = 0;
        instruction.results = {};
      }
      const bool goes_to_next = instruction.control == Control::branch &&
                                instruction.guard == discard_slot && instruction.target > at &&
                                kept_from[instruction.target] == kept.size();
      if (is_unread) for_each_read(instruction, [&](Slot slot) { --reads[slot]; });
      if (!is_unread && !goes_to_next) kept.push_back(instruction);
      kept_from[at] = kept.size();
    }
    const auto move = [&](std::uint32_t& target) { target = kept.size() - kept_from[target]; };
    code_.assign(kept.rbegin(), kept.rend());
    for (Instruction& instruction : code_) {
      if (instruction.control == Control::branch) move(instruction.target);
    }
    for (std::vector<std::uint32_t>& table : function_.branch_tables)
      std::ranges::for_each(table, move);
  }

  /// So that the registers of all a block's warps fit in the processor's nearest cache.
  void share_registers() {
    const std::vector<Lifetime> lifetimes = lifetimes_in(function_);
    std::vector<Slot> numbers(function_.registers);
    std::vector<Slot> others;
    Slot count = 0;
    for (Slot slot = 0; slot < function_.registers; ++slot) {
      if (is_pinned_[slot]) {
        numbers[slot] = count++;
      } else if (lifetimes[slot].first <= lifetimes[slot].last) {
        others.push_back(slot);
      }
    }
    std::ranges::stable_sort(others, {}, [&](Slot slot) { return lifetimes[slot].first; });
    using Lease = std::pair<std::uint32_t, Slot>;  // Its end, and the register.
    std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
    for (const Slot slot : others) {
      const bool has_spare = !leases.empty() && leases.top().first < lifetimes[slot].first;
      numbers[slot] = has_spare ? leases.top().second : count++;
      if (has_spare) leases.pop();
      leases.emplace(lifetimes[slot].last, numbers[slot]);
    }

    const auto renumber = [&](Slot& slot) { slot = numbers[slot]; };
    for (Instruction& instruction : code_) {
      for_each_read(instruction, renumber);
      for_each_written(instruction, renumber);
    }
    for_each_pinned(function_, [&](Slot& first, std::uint32_t /*count*/) { renumber(first); });
    std::ranges::for_each(function_.starts_unset, renumber);
    function_.registers = count;
  }

  Function& function_;
  std::vector<Instruction>& code_;
  bool is_kernel_;
  const std::function<Slot(std::uint64_t)>& constant_;
  std::vector<bool> is_pinned_;
  std::vector<const Instruction*> definitions_;  ///< Null unless the register is stable.
  Frame scratch_;
};

}  // namespace

void tidy(Function& function, bool is_kernel, const std::function<Slot(std::uint64_t)>& constant) {
  Tidier(function, is_kernel, constant).run();
}

}  // namespace sim
