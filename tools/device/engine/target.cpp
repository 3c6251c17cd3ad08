#include "engine/target.hpp"

#include <algorithm>
#include <array>

#include "engine/pages.hpp"

namespace sim {
namespace {

// 7.5 is the oldest that every supported toolkit compiles for.
constexpr std::array architectures{
    Target{.compute_capability = 75,
           .threads_per_multiprocessor = 1024,
           .blocks_per_multiprocessor = 16,
           .shared_bytes_per_multiprocessor = 64 << 10,
           .shared_bytes_step = 256,
           .floats_per_double = 32},
    Target{.compute_capability = 80,
           .threads_per_multiprocessor = 2048,
           .blocks_per_multiprocessor = 32,
           .shared_bytes_per_multiprocessor = 164 << 10,
           .reserved_shared_bytes_per_block = 1 << 10,
           .shared_bytes_step = 128,
           .floats_per_double = 2},
};

constexpr Target hopper{.compute_capability = 90,
                        .multiprocessors = 132,
                        .threads_per_multiprocessor = 2048,
                        .blocks_per_multiprocessor = 32,
                        .shared_bytes_per_multiprocessor = 228 << 10,
                        .l1_and_shared_bytes = 256 << 10,
                        .reserved_shared_bytes_per_block = 1 << 10,
                        .shared_bytes_step = 128,
                        .largest_cluster = 16,
                        .floats_per_double = 2,
                        .kilohertz = 1'980'000,
                        .l2_bytes = 50 << 20,
                        .memory_bus_bits = 5120};

constexpr Target with_multiprocessors(Target target, int multiprocessors) {
  target.multiprocessors = multiprocessors;
  return target;
}

/// In the order of `CardSize`. The small one holds as many threads as a GTX 1650, and the large
/// one has the multiprocessors of an H100.
constexpr std::array<Target, 3> in_all_sizes(const Target& usual) {
  Target small = usual;
  small.multiprocessors = 14;
  small.threads_per_multiprocessor = 1024;
  small.blocks_per_multiprocessor = 16;
  Target large = usual;
  large.multiprocessors = 132;
  return {usual, small, large};
}

constexpr std::array targets{in_all_sizes(architectures[0]), in_all_sizes(architectures[1]),
                             in_all_sizes(with_multiprocessors(hopper, Target().multiprocessors))};

constexpr std::array<std::pair<std::string_view, Target>, 5> real_cards{{
    {"h100", hopper},
    {"h200", hopper},
    {"a100", with_multiprocessors(architectures[1], 108)},
    {"t4", with_multiprocessors(architectures[0], 40)},
    {"rtx4090",
     {.compute_capability = 89,
      .multiprocessors = 128,
      .threads_per_multiprocessor = 1536,
      .blocks_per_multiprocessor = 24,
      .shared_bytes_per_multiprocessor = 100 << 10,
      .reserved_shared_bytes_per_block = 1 << 10,
      .shared_bytes_step = 128,
      .floats_per_double = 64}},
}};

}  // namespace

std::uint64_t Target::threads_with(std::uint64_t registers) const {
  // Each of four schedulers has a share of the registers, and gives them out in steps.
  constexpr std::uint64_t schedulers = 4;
  constexpr std::uint64_t step = 256;
  const std::uint64_t for_a_warp =
      round_up(std::max<std::uint64_t>(registers, 1) * warp_size, step);
  return registers_per_multiprocessor / schedulers / for_a_warp * schedulers * warp_size;
}

int Target::resident_blocks_per_multiprocessor(const BlockNeeds& block) const {
  const std::uint64_t threads = round_up(std::max<std::uint64_t>(block.threads, 1), warp_size);
  const std::uint64_t shared_bytes =
      round_up(block.shared_bytes + reserved_shared_bytes_per_block, shared_bytes_step);
  return static_cast<int>(std::min<std::uint64_t>(
      {static_cast<std::uint64_t>(blocks_per_multiprocessor), threads_per_multiprocessor / threads,
       threads_with(block.registers) / threads,
       shared_bytes_per_multiprocessor / std::max<std::uint64_t>(shared_bytes, 1)}));
}

int Target::resident_clusters(const BlockNeeds& block, std::uint64_t size) const {
  constexpr int most_blocks = 8;  // On a multiprocessor, of a launch with clusters.
  return multiprocessors * std::min(resident_blocks_per_multiprocessor(block), most_blocks) /
         static_cast<int>(size);
}

const Target& target_for(int compute_capability, CardSize size) {
  const auto* chosen = targets.data();
  for (const auto& sizes : targets) {
    if (sizes.front().compute_capability <= compute_capability) chosen = &sizes;
  }
  return chosen->at(static_cast<std::size_t>(size));
}

const Target* target_of_card(std::string_view name) {
  const auto* card = std::ranges::find(real_cards, name, &decltype(real_cards)::value_type::first);
  return card != real_cards.end() ? &card->second : nullptr;
}

}  // namespace sim
