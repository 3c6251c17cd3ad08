#include <cmath>

#include "harness/cases.hpp"
#include "random_bits.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lattices() {
  return {matrix(2, 2, "the smallest lattice"),
          matrix(2, 4),
          matrix(4, 2),
          matrix(4, 6, "no flip that has a cost").with("cold"),
          matrix(6, 4),
          matrix(4, 4, "random bits that equal the chance").with("borderline"),
          matrix(6, 10, "chances beyond 2^31").with("hot"),
          matrix(8, 8, "most flips cost 8").with("aligned"),
          matrix(2, 66, "two columns past whole warps"),
          matrix(34, 2, "tall and narrow"),
          matrix(32, 64, "whole blocks"),
          matrix(30, 62, "two short of whole blocks").with("aligned"),
          matrix(34, 66, "two past whole blocks").with("hot"),
          matrix(4, 2054, "very wide"),
          matrix(2054, 4, "very tall"),
          matrix(250, 382).measured(),
          matrix(514, longest_side, "the widest allowed").large(),
          matrix(longest_side, 514, "the tallest allowed").large()};
}

struct Rule {
  unsigned seed;
  unsigned sweep;
  unsigned chance_4;
  unsigned chance_8;
};

Rule rule_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  double chance = test.random.real(0.3, 0.6);
  if (flavor == "hot") chance = test.random.real(0.75, 0.85);
  if (flavor == "cold") chance = 0;
  const auto as_share = [](double share) { return static_cast<unsigned>(std::ldexp(share, 32)); };
  return {.seed = static_cast<unsigned>(test.random.next()),
          .sweep = static_cast<unsigned>(test.random.integer(1, 1'000'000)),
          .chance_4 = as_share(chance),
          .chance_8 = as_share(chance * chance)};
}

std::vector<int> spins_for(Case& test) {
  const int ups_for_each_down = test.shape.flavor == "aligned" ? 15 : 1;
  std::vector<int> spins = test.random.ints(test.shape.count(), 0, ups_for_each_down);
  for (int& spin : spins) spin = spin == 0 ? -1 : 1;
  return spins;
}

/// Gives cell 0 a cost of 4 and cell 10 a cost of 8, and each a chance that it only just misses.
void make_borderline(std::vector<int>& spins, Rule& rule) {
  spins.assign(spins.size(), 1);
  spins[1] = -1;
  rule.chance_4 = random_bits(rule.seed, rule.sweep, 0);
  rule.chance_8 = random_bits(rule.seed, rule.sweep, 10);
}

std::vector<int> swept(std::vector<int> spins, int rows, int cols, const Rule& rule) {
  const auto at = [&](int row, int col) {
    return spins[(row + rows) % rows * cols + (col + cols) % cols];
  };
  for (const int colour : {0, 1}) {
    for (int row = 0; row < rows; ++row) {
      for (int col = (row + colour) % 2; col < cols; col += 2) {
        const int cell = row * cols + col;
        const int around =
            at(row - 1, col) + at(row + 1, col) + at(row, col - 1) + at(row, col + 1);
        const int cost = 2 * spins[cell] * around;
        const unsigned chance = cost == 4 ? rule.chance_4 : rule.chance_8;
        if (cost <= 0 || random_bits(rule.seed, rule.sweep, cell) < chance) spins[cell] *= -1;
      }
    }
  }
  return spins;
}

}  // namespace

TEST_CASE("ising_sweep") {
  for_each_case(lattices(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    Rule rule = rule_for(test);
    std::vector<int> spins = spins_for(test);
    if (test.shape.flavor == "borderline") make_borderline(spins, rule);
    test.call<decltype(ising_sweep)>(
        in_place("spins", spins, swept(spins, rows, cols, rule)).as_matrix(cols), rows, cols,
        rule.seed, rule.sweep, rule.chance_4, rule.chance_8);
    test.require({own_kernels(), spread_over_threads(2048, /*even_shares=*/32)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const Rule rule = rule_for(test);
    test.call<decltype(ising_sweep)>(vast_in_place("spins", test.shape.count(), 1), test.shape.rows,
                                     test.shape.cols, rule.seed, rule.sweep, rule.chance_4,
                                     rule.chance_8);
  });
}
