#include <algorithm>

#include "engine/device.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;

LaneValues gather(const Party& party, unsigned source) {
  LaneValues values{};
  for (const Path& path : party.paths) {
    copy_lanes(values, path.frame->read(path.instruction().sources[source].slot), path.lanes);
  }
  return values;
}

void scatter(const Party& party, unsigned result, const LaneValues& values) {
  for (const Path& path : party.paths) {
    copy_lanes(path.frame->registers[path.instruction().results[result]], values, path.lanes);
  }
}

void scatter(const Party& party, unsigned result, Word value) {
  LaneValues values;
  values.fill(value);
  scatter(party, result, values);
}

const Instruction& instruction_of(const Party& party) { return party.paths.front().instruction(); }

void pass_on_unset(Warp& warp, const Party& party, const LaneWords& sources) {
  std::array<const Path*, warp_size> paths{};
  for (const Path& path : party.paths) {
    for (const unsigned lane : EachLane{path.lanes}) paths[lane] = &path;
  }
  std::vector<LaneCopy> copies;
  for (const unsigned lane : EachLane{party.lanes}) {
    const Path* from = paths[sources[lane]];
    const Path& to = *paths[lane];
    if ((to.frame->unset_lanes(to.instruction().sources[1].slot) & lane_bit(lane)) != 0) continue;
    copies.push_back({from != nullptr ? from->frame : nullptr,
                      from != nullptr ? from->instruction().sources[0].slot : discard_slot,
                      sources[lane], to.frame, to.instruction().results[0], lane, to.site()});
  }
  warp.core->tell<&Observer::on_unset_copies>(std::span<const LaneCopy>(copies));
}

void shuffle(Warp& warp, const Party& party) {
  const Instruction& instruction = instruction_of(party);
  std::array<LaneWords, 3> gathered;
  const auto operand = [&](unsigned which) -> const LaneWords& {
    if (party.paths.size() > 1) return gathered[which] = gather(party, which).low;
    return party.paths.front().frame->read(instruction.sources[which].slot).low;
  };
  LaneWords sources;
  LaneWords is_in_range;
  LaneWords results;
  vector_unit.shuffle_sources(instruction.mode, operand(1), operand(2), sources, is_in_range);
  vector_unit.permute(results, operand(0), sources);
  Lanes unset = 0;
  for (const unsigned lane : EachLane{party.lanes == all_lanes ? 0 : party.lanes}) {
    if (has_lane(party.lanes, sources[lane])) continue;
    results[lane] = poison_word;
    unset |= lane_bit(lane);
  }
  for (const Path& path : party.paths) {
    unset |= path.frame->unset_lanes(path.instruction().sources[0].slot) & path.lanes;
  }
  if (unset != 0 && warp.grid->device->tracks_unset) pass_on_unset(warp, party, sources);
  for (const Path& path : party.paths) {
    const std::array<Slot, Instruction::most_results>& slots = path.instruction().results;
    vector_unit.copy_words(path.frame->registers[slots[0]].low, results, path.lanes);
    vector_unit.copy_words(path.frame->registers[slots[1]].low, is_in_range, path.lanes);
  }
}

void vote(Warp& /*warp*/, const Party& party) {
  const Lanes ballot = true_lanes(gather(party, 0));
  const bool all = ballot == party.lanes;
  const std::array<Word, 4> results{all ? 1U : 0U, ballot != 0 ? 1U : 0U,
                                    all || ballot == 0 ? 1U : 0U, ballot};
  scatter(party, 0, results[instruction_of(party).mode]);
}

void match(Warp& /*warp*/, const Party& party) {
  const LaneValues values = gather(party, 0);
  const Word kept = low_bits(instruction_of(party).type.bits);
  LaneValues matches{};
  for (const unsigned lane : EachLane{party.lanes}) {
    for (const unsigned other : EachLane{party.lanes}) {
      if (((values[lane] ^ values[other]) & kept) == 0) matches[lane] |= lane_bit(other);
    }
  }
  if (instruction_of(party).mode == 0) return scatter(party, 0, matches);
  const bool all_equal = Word{matches[first_lane(party.lanes)]} == party.lanes;
  scatter(party, 0, all_equal ? party.lanes : 0);
  scatter(party, 1, all_equal ? 1 : 0);
}

void reduce(Warp& /*warp*/, const Party& party) {
  const Instruction& instruction = instruction_of(party);
  const LaneValues values = gather(party, 0);
  auto total = static_cast<std::int64_t>(widen(values[first_lane(party.lanes)], instruction.type));
  for (const unsigned lane : EachLane{party.lanes & (party.lanes - 1)}) {
    const auto value = static_cast<std::int64_t>(widen(values[lane], instruction.type));
    const std::array results{total + value, std::min(total, value), std::max(total, value),
                             total & value, total | value,          total ^ value};
    total = results[instruction.mode];
  }
  scatter(party, 0, total);
}

void elect(Warp& /*warp*/, const Party& party) {
  LaneValues is_leader{};
  is_leader[first_lane(party.lanes)] = 1;
  scatter(party, 0, first_lane(party.lanes));
  scatter(party, 1, is_leader);
}

/// `d[|p], sources..., mask`.
Instruction& emit_collective(Decoder& decoder, Collective work, std::uint8_t mode,
                             std::size_t source_count) {
  require(decoder.take("sync") && decoder.operand_count() == source_count + 2);
  const Type type = work == elect ? ptx::b32 : decoder.take_type();
  std::vector<Slot> results;
  for (const ptx::Operand& part : decoder.parts(0)) results.push_back(decoder.result(part));
  std::vector<Source> sources{decoder.source(1, work == vote ? ptx::pred : type)};
  for (std::size_t index = 2; index < decoder.operand_count(); ++index)
    sources.push_back(decoder.source(index, ptx::b32));

  Instruction& instruction = decoder.emit(Handler{}, type, results, sources);
  instruction.control = Control::collective;
  instruction.collective = work;
  instruction.mode = mode;
  instruction.exchanges_data = work == shuffle || work == reduce;
  return instruction;
}

void decode_shuffle(Decoder& decoder) {
  emit_collective(decoder, shuffle, decoder.take_one({"up", "down", "bfly", "idx"}), 3).flow =
      Flow::exchange;
}

void decode_vote(Decoder& decoder) {
  emit_collective(decoder, vote, decoder.take_one({"all", "any", "uni", "ballot"}), 1);
}

void decode_match(Decoder& decoder) {
  emit_collective(decoder, match, decoder.take_one({"any", "all"}), 1);
}

void decode_reduce(Decoder& decoder) {
  require(!decoder.has_float_type());
  emit_collective(decoder, reduce, decoder.take_one({"add", "min", "max", "and", "or", "xor"}), 1);
}

void decode_elect(Decoder& decoder) { emit_collective(decoder, elect, 0, 0); }

void decode_active_mask(Decoder& decoder) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    broadcast(warp.result(instruction), lanes, lanes);
  };
  decoder.emit_plain(handler, decoder.take_type(), 0);
}

}  // namespace

OpcodeFamily warp_operations() {
  return {"Warp",
          {{"activemask", decode_active_mask},
           {"elect", decode_elect},
           {"match", decode_match},
           {"redux", decode_reduce},
           {"shfl", decode_shuffle},
           {"vote", decode_vote}}};
}

}  // namespace sim
