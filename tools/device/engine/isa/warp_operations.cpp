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

/// The lane to read, or nothing if that would leave the lane's segment of the warp.
std::optional<unsigned> shuffle_source(std::uint8_t mode, int lane, Word b, Word c) {
  enum Mode : std::uint8_t { up, down, butterfly };
  const auto distance = static_cast<int>(b & 31);
  const auto segment_bits = static_cast<int>((c >> 8) & 31);
  const int bound = (lane & segment_bits) | (static_cast<int>(c & 31) & ~segment_bits);
  int source = (lane & segment_bits) | (distance & ~segment_bits);
  if (mode == up) source = lane - distance;
  if (mode == down) source = lane + distance;
  if (mode == butterfly) source = lane ^ distance;
  if (mode == up ? source < bound : source > bound) return std::nullopt;
  return source;
}

void pass_on_unset(Warp& warp, const Party& party, const std::array<unsigned, warp_size>& sources) {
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
  warp.grid->device->tell<&Observer::on_unset_copies>(std::span<const LaneCopy>(copies));
}

void shuffle(Warp& warp, const Party& party) {
  const LaneValues values = gather(party, 0);
  const LaneValues distances = gather(party, 1);
  const LaneValues bounds = gather(party, 2);
  const std::uint8_t mode = instruction_of(party).mode;
  std::array<unsigned, warp_size> sources{};
  LaneValues results{};
  LaneValues in_range{};
  Lanes lanes_read = 0;
  for (const unsigned lane : EachLane{party.lanes}) {
    const std::optional<unsigned> source =
        shuffle_source(mode, static_cast<int>(lane), distances[lane], bounds[lane]);
    sources[lane] = source.value_or(lane);
    lanes_read |= lane_bit(sources[lane]);
    results[lane] = has_lane(party.lanes, sources[lane]) ? values[sources[lane]] : poison_word;
    in_range[lane] = source ? 1 : 0;
  }
  Lanes unset = lanes_read & ~party.lanes;
  for (const Path& path : party.paths) {
    unset |= path.frame->unset_lanes(path.instruction().sources[0].slot) & path.lanes;
  }
  if (unset != 0 && warp.grid->device->tracks_unset) pass_on_unset(warp, party, sources);
  scatter(party, 0, results);
  scatter(party, 1, in_range);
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
  const bool all_equal = matches[first_lane(party.lanes)] == party.lanes;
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

/// `d[|p], sources..., mask`.
Instruction& emit_collective(Decoder& decoder, Collective work, std::uint8_t mode,
                             std::size_t source_count) {
  require(decoder.take("sync") && decoder.operand_count() == source_count + 2);
  const Type type = decoder.take_type();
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
           {"match", decode_match},
           {"redux", decode_reduce},
           {"shfl", decode_shuffle},
           {"vote", decode_vote}}};
}

}  // namespace sim
