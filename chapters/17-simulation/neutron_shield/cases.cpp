#include <string>

#include "harness/api/budget_parts.hpp"
#include "harness/cases.hpp"
#include "philox.hpp"
#include "task.hpp"

using namespace harness;

namespace {

/// The case `NEUTRONSxLAYERS`.
Shape sizes(int neutrons, int layers, const std::string& note = "") {
  return matrix(neutrons, layers)
      .labelled("neutrons = " + std::to_string(neutrons) + ", layers = " + std::to_string(layers) +
                (note.empty() ? "" : ", " + note));
}

Shapes shapes() {
  return {sizes(1, 1),
          sizes(1, 2, "a draw that equals the absorption").with("just-stops"),
          sizes(1, 3, "a draw that equals the reversal").with("just-turns"),
          sizes(5, 2),
          sizes(33, 1),
          sizes(31, 3, "all stop in the first layer").with("opaque"),
          sizes(32, 3, "all that go on turn round").with("mirror"),
          sizes(40, 4, "none turns round").with("straight"),
          sizes(257, 5, "one past a block of 256"),
          sizes(2049, 3),
          sizes(64, 300, "more layers than a block of 256 has threads"),
          sizes(20'000, 6).measured().optimised_only(),
          sizes(515, 1000, "the most layers allowed").large(),
          sizes(300'007, 2, "counts past 16 bits").large(),
          sizes(16'790'021, 2).gpu_only()};
}

/// Thicker walls get smaller chances, so that some neutrons reach every layer.
Shield shield_for(Case& test, std::uint64_t seed) {
  const std::string& flavor = test.shape.flavor;
  const int layers = test.shape.cols;
  const auto chance = [&] { return std::max(0.001F, test.random.real(0.6F, 1.2F) / (layers + 2)); };
  Shield shield = {layers, chance(), chance()};
  if (flavor == "opaque") shield.absorption = 1;
  if (flavor == "mirror") shield.reversal = 1;
  if (flavor == "straight") shield.reversal = 0;

  Philox first_neutron(seed, 0);
  const float first_draw = first_neutron.uniform();
  if (flavor == "just-stops") shield.absorption = std::max(0.001F, first_draw);
  if (flavor == "just-turns") shield = {layers, 0.001F, first_neutron.uniform()};
  return shield;
}

int last_layer(int neutron, Shield shield, std::uint64_t seed) {
  Philox generator(seed, neutron);
  int layer = 0;
  for (int heading = 1; layer >= 0 && layer < shield.layers; layer += heading) {
    if (generator.uniform() <= shield.absorption) break;
    if (generator.uniform() <= shield.reversal) heading = -heading;
  }
  return layer;
}

/// Most threads need never touch global memory, so all that start are counted.
std::optional<sim::Finding> many_threads(const Measurement& run) {
  constexpr double fewest = 1024;
  double threads = 0;
  for (const sim::Launch& launch : run.launches) {
    threads += parts::blocks_of(launch) * launch.block[0] * launch.block[1] * launch.block[2];
  }
  if (threads >= fewest) return std::nullopt;
  return missed_budget("too few threads", run.main_kernel(), figure(threads) + " threads launched",
                       "at least " + figure(fewest), "Give each thread a few neutrons at most.");
}

/// One for each neutron that counts makes over 0.7. Blocks of 32 with a neutron for each thread,
/// the worst that count for themselves, make 0.22.
Budget blocks_keep_counts(int neutrons) {
  const Budget few_atomics =
      at_most(0.25, {.title = "too many global atomics",
                     .unit = "global atomics for each neutron",
                     .advice = "All neutrons end in a few places, where their atomics take turns. "
                               "Count in shared memory, and add each block's counts at its end.",
                     .count = &sim::Counters::global_atomics});
  return [=](Measurement run) {
    run.elements = neutrons;
    return few_atomics(run);
  };
}

}  // namespace

TEST_CASE("neutron_shield") {
  for_each_case(shapes(), [](Case& test) {
    const int neutrons = test.shape.rows;
    const std::uint64_t seed = test.random.next();
    const Shield shield = shield_for(test, seed);
    std::vector<int> absorbed(shield.layers);
    int passed = 0;
    for (int neutron = 0; neutron < neutrons; ++neutron) {
      const int layer = last_layer(neutron, shield, seed);
      if (layer >= 0) ++(layer == shield.layers ? passed : absorbed[layer]);
    }
    test.call<decltype(neutron_shield)>(shield, neutrons, seed, output("absorbed", absorbed));
    test.expect_returned(passed);
    test.require({own_kernels(), many_threads, blocks_keep_counts(neutrons)});
  });
  largest_case(sizes(longest_vector, 1), [](Case& test) {
    test.call<decltype(neutron_shield)>(Shield{1, 1, 0}, longest_vector, test.random.next(),
                                        vast_in_place<int>("absorbed", 1));
    test.expect_returned(0);
  });
}
