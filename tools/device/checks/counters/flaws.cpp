#include "checks/counters/flaws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "checks/wording.hpp"
#include "engine/isa/float_formats.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

using ByLane = Flaws::ByLane;

struct FlawsInRegisters {
  std::vector<ByLane> by_slot;
};

/// The arguments of lanes that have made a call, until they take their first step in it.
struct FlawsInCalls {
  Lanes lanes = 0;
  std::vector<ByLane> arguments;
};

ByLane& flaws_in(Frame& frame, Slot slot) {
  std::vector<ByLane>& by_slot = frame.attached<FlawsInRegisters>().by_slot;
  by_slot.resize(std::max<std::size_t>(by_slot.size(), frame.function->registers));
  return by_slot[slot];
}

ByLane flaws_of(Frame& frame, Slot slot) {
  return slot == discard_slot || slot >= constant_slot ? ByLane{} : flaws_in(frame, slot);
}

void assign(ByLane& to, const ByLane& from, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) to[lane] = from[lane];
}

std::vector<Slot> slots_in(const std::vector<SlotRange>& ranges) {
  std::vector<Slot> slots;
  for (const SlotRange& range : ranges) {
    for (Slot word = 0; word < range.count; ++word) slots.push_back(range.first + word);
  }
  return slots;
}

void pass_through_calls(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Frame& frame = *warp.frame;
  auto& calls = warp.attached<FlawsInCalls>();
  if ((calls.lanes & lanes) != 0) {
    const std::vector<Slot> parameters = slots_in(frame.function->signature.arguments);
    for (std::size_t index = 0; index < std::min(parameters.size(), calls.arguments.size());
         ++index)
      assign(flaws_in(frame, parameters[index]), calls.arguments[index], calls.lanes & lanes);
    calls.lanes &= ~lanes;
  }
  if (instruction.control == Control::call) {
    const std::vector<Slot> sent = slots_in(frame.function->calls[instruction.target].arguments);
    calls.arguments.resize(std::max(calls.arguments.size(), sent.size()));
    for (std::size_t index = 0; index < sent.size(); ++index)
      assign(calls.arguments[index], flaws_of(frame, sent[index]), lanes);
    calls.lanes |= lanes;
  } else if (instruction.control == Control::ret && frame.caller != nullptr) {
    Frame& caller = *frame.caller;
    const std::vector<Slot> sent = slots_in(frame.function->signature.results);
    const std::vector<Slot> received =
        slots_in(caller.function->calls[caller.code[frame.call_position].target].results);
    for (std::size_t index = 0; index < std::min(sent.size(), received.size()); ++index)
      assign(flaws_in(caller, received[index]), flaws_of(frame, sent[index]), lanes);
  }
}

/// Which lane a shuffle reads is not told. A mark on a finite value is dropped when it is used.
void share_among_lanes(Frame& frame, const Instruction& instruction, Lanes lanes) {
  ByLane shared = flaws_of(frame, instruction.sources[0].slot);
  Flaws::Number latest = 0;
  for (const unsigned lane : EachLane{lanes}) latest = std::max(latest, shared[lane]);
  shared.fill(latest);
  assign(flaws_in(frame, instruction.results[0]), shared, lanes);
}

bool computes_float(const Instruction& instruction) {
  return instruction.type.is_float() && instruction.flow == Flow::compute &&
         instruction.result_count == 1;
}

/// Of a pair of halves, the one that is furthest from finite.
double value_of(std::uint64_t bits, Type type) {
  const Type element = element_of(type);
  const double low = float_value(bits & low_bits(element.bits), element);
  if (!type.paired || std::isnan(low)) return low;
  const double high = float_value((bits >> 16) & low_bits(16), element);
  return std::isfinite(high) ? low : high;
}

const char* how_nan_came(Operator operation, std::span<const double> operands) {
  const bool has_infinity =
      std::ranges::any_of(operands, [](double value) { return std::isinf(value); });
  switch (operation) {
    case Operator::add_f32:
    case Operator::subtract_f32: return ", as infinity minus infinity";
    case Operator::multiply_f32: return ", as zero times infinity";
    case Operator::divide_f32:
      return has_infinity ? ", as infinity divided by infinity" : ", as zero divided by zero";
    case Operator::root_f32:
    case Operator::reciprocal_root_f32: return ", as the root of a negative number";
    default: return "";
  }
}

}  // namespace

bool Flaws::can_happen_in(const Kernel& kernel) const {
  return kind_ == Kind::non_finite || kernel.uses_unsigned_maximum || !in_memory_.empty();
}

Flaws::Number Flaws::add(Site site, const std::string& story) {
  if (site == no_site || flaws_.size() > std::numeric_limits<Number>::max()) return 0;
  const auto [entry, is_new] = numbers_.try_emplace({site, story}, flaws_.size());
  if (is_new) flaws_.push_back({site, story});
  return entry->second;
}

void Flaws::before_step(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Frame& frame = *warp.frame;
  const bool is_clamp =
      kind_ == Kind::wrapped_clamp && instruction.operation == Operator::maximum_u32;
  const bool keeps_operands = is_clamp || instruction.flow == Flow::select ||
                              (kind_ == Kind::non_finite && computes_float(instruction));
  for (unsigned index = 0; keeps_operands && index < operands_.size(); ++index)
    operands_[index] = warp.source(instruction, index);
  if (flaws_.size() > 1) {
    pass_through_calls(warp, instruction, lanes);
    if (instruction.exchanges_data) share_among_lanes(frame, instruction, lanes);
    for (unsigned index = 0; index < carried_.size(); ++index)
      carried_[index] = flaws_of(frame, instruction.sources[index].slot);
    for (const unsigned lane : EachLane{lanes}) {
      result_[lane] = instruction.flow == Flow::select
                          ? carried_[(operands_[2].low[lane] & 1) != 0 ? 0 : 1][lane]
                          : std::max({carried_[0][lane], carried_[1][lane], carried_[2][lane]});
    }
  }
  for (const unsigned lane : EachLane{is_clamp ? lanes : 0}) {
    constexpr std::uint32_t just_below_zero = 0xffff0000;
    const auto [least, most] = std::minmax(operands_[0].low[lane], operands_[1].low[lane]);
    if (least != 0 || most < just_below_zero) continue;
    result_[lane] = add(frame.blame(instruction),
                        fmt::format("an unsigned {} that wrapped round to {} on this line, so that "
                                    "clamping it at 0 did nothing. threadIdx and blockIdx are "
                                    "unsigned: convert them to int before you subtract",
                                    static_cast<std::int32_t>(most), most));
  }
}

void Flaws::after_step(Warp& warp, const Instruction& instruction, Lanes lanes) {
  if (instruction.flow == Flow::memory) return;
  if (kind_ == Kind::non_finite && computes_float(instruction)) {
    for (const unsigned lane : EachLane{lanes})
      result_[lane] = of_float_result(warp, instruction, lane);
  }
  for (unsigned index = 0; flaws_.size() > 1 && index < instruction.result_count; ++index)
    assign(flaws_in(*warp.frame, instruction.results[index]), result_, lanes);
}

Flaws::Number Flaws::of_float_result(const Warp& warp, const Instruction& instruction,
                                     unsigned lane) {
  const double result = value_of(warp.result(instruction)[lane], instruction.type);
  if (std::isfinite(result)) return 0;
  std::array<double, 3> values{};
  const std::span operands = std::span(values).first(
      instruction.source_type.is_float() ? std::min<std::size_t>(instruction.source_count, 3) : 0);
  Number of_infinity = 0;
  bool has_infinity = false;
  for (unsigned index = 0; index < operands.size(); ++index) {
    operands[index] = value_of(operands_[index][lane], instruction.source_type);
    if (std::isnan(operands[index])) return carried_[index][lane];
    if (!std::isinf(operands[index])) continue;
    has_infinity = true;
    of_infinity = std::max(of_infinity, carried_[index][lane]);
  }
  const Site site = warp.frame->blame(instruction);
  if (std::isinf(result)) {
    if (has_infinity) return of_infinity;
    const bool divides =
        instruction.operation != Operator::fused_f32 && !operands.empty() && operands.back() == 0;
    return add(site,
               fmt::format("an infinity that was born on this line, as {}",
                           divides ? "a division by zero" : "a number too large for its type"));
  }
  std::string story = fmt::format("a NaN that was born on this line{}",
                                  how_nan_came(instruction.operation, operands));
  if (of_infinity != 0 && flaws_[of_infinity].site != site)
    story += ". An infinity came from " + line_name(context_, flaws_[of_infinity].site);
  return add(site, story);
}

Flaws::Number Flaws::at(const std::uint8_t* data) const {
  const auto found = in_memory_.find(data);
  return found == in_memory_.end() ? 0 : found->second;
}

void Flaws::follow(const Access& access) {
  const Instruction& instruction = access.instruction;
  if (flaws_.size() == 1 || instruction.carrier == Carrier::bulk_copy) return;
  Frame& frame = *access.warp.frame;
  const unsigned size = instruction.type.bytes();
  for (unsigned element = 0; element < access.bytes() / size; ++element) {
    const ByLane values = flaws_of(frame, instruction.sources[1 + element].slot);
    for (const unsigned lane : EachLane{access.lanes}) {
      const std::uint8_t* data = access.region.data + access.offsets[lane] + element * size;
      // A wrong index fetches a wrong value.
      const Number of_index = kind_ == Kind::wrapped_clamp ? carried_[0][lane] : 0;
      const Number old = access.kind() == AccessKind::store ? 0 : at(data);
      if (element < instruction.result_count)
        flaws_in(frame, instruction.results[element])[lane] = std::max(old, of_index);
      if (access.kind() == AccessKind::load) continue;
      if (const Number written = std::max({old, values[lane], of_index})) {
        in_memory_[data] = written;
      } else {
        in_memory_.erase(data);
      }
    }
  }
}

Flaws::Number Flaws::written_by(const Access& access, unsigned lane) const {
  Number number = 0;
  for (unsigned byte = 0; byte < access.bytes(); byte += access.instruction.type.bytes())
    number = std::max(number, at(access.region.data + access.offsets[lane] + byte));
  return number;
}

}  // namespace sim
