#include "engine/standstill.hpp"

#include <fmt/format.h>

#include <utility>

namespace sim {
namespace {

constexpr std::size_t first_look = 8;
constexpr std::size_t rounds_between_looks = 256;

std::string state_of(const Block& block) {
  std::string state;
  const auto add = [&](const void* start, std::size_t bytes) {
    state.append(static_cast<const char*>(start), bytes);
  };
  for (const Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      const std::array<std::uint32_t, 3> place{path.position, path.lanes,
                                               static_cast<std::uint32_t>(path.state)};
      add(place.data(), sizeof place);
      for (const Frame* frame = path.frame; frame != nullptr; frame = frame->caller) {
        add(&frame->call_position, sizeof frame->call_position);
        add(frame->registers.data(), frame->function->registers * sizeof(LaneValues));
        add(frame->locals.data, frame->locals.bytes);
      }
    }
  }
  return state;
}

}  // namespace

bool Standstill::is_shown_by(Cluster& cluster, std::size_t waiting) {
  for (Block& block : cluster.blocks) {
    if (std::exchange(block.may_be_changing, false)) forget();
  }
  // A wait that ends soon, or that counts its tries, must not pay for a copy in every turn.
  const std::size_t round = quiet_turns_++ / waiting;
  if (round % rounds_between_looks > first_look + 3) return false;
  if (round % rounds_between_looks < first_look) {
    last_states_.clear();
    same_turns_ = 0;
    return false;
  }
  std::string states;
  for (const Block& block : cluster.blocks) states += state_of(block);
  const std::size_t state = std::hash<std::string>()(states);
  same_turns_ = std::exchange(last_states_[&cluster], state) == state ? same_turns_ + 1 : 0;
  return same_turns_ > waiting;
}

void Standstill::forget() {
  quiet_turns_ = same_turns_ = 0;
  last_states_.clear();
}

std::string standstill_words(std::uint64_t blocks, std::uint64_t started) {
  if (started == blocks)
    return "Every block that is left waits here or elsewhere, and nothing changes any more.";
  return fmt::format(
      "Every block that is running waits, and {} of the {} blocks cannot start until one has "
      "ended.",
      blocks - started, blocks);
}

}  // namespace sim
