#include "engine/clock.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <random>

namespace {

using PlainClock = std::map<std::uint32_t, std::uint32_t>;

PlainClock ahead_of(const PlainClock& clock, const PlainClock& other) {
  PlainClock ahead;
  for (const auto& [stream, step] : clock) {
    const auto found = other.find(stream);
    if (found == other.end() || found->second < step) ahead[stream] = step;
  }
  return ahead;
}

}  // namespace

TEST_CASE("clocks that share their parts answer as plain maps do") {
  constexpr std::size_t count = 6;
  for (const std::uint32_t streams : {5U, 70U, 5000U, 0xffffffffU}) {
    std::mt19937 random(streams);
    std::array<sim::Clock, count> clocks;
    std::array<PlainClock, count> plain;
    for (int change = 0; change < 400; ++change) {
      const std::size_t one = random() % count;
      const std::size_t other = random() % count;
      if (random() % 3 != 0) {
        const sim::Moment moment{static_cast<std::uint32_t>(random() % streams >> random() % 32),
                                 static_cast<std::uint32_t>(1 + random() % 9)};
        clocks[one].include(moment);
        plain[one][moment.stream] = std::max(plain[one][moment.stream], moment.step);
      } else {
        clocks[one].include(clocks[other]);
        for (const auto& [stream, step] : ahead_of(plain[other], plain[one])) {
          plain[one][stream] = step;
        }
      }
      PlainClock ahead;
      for (const sim::Moment moment : clocks[one].beyond(clocks[other])) {
        ahead[moment.stream] = moment.step;
      }
      REQUIRE(ahead == ahead_of(plain[one], plain[other]));
      REQUIRE(clocks[other].covers(clocks[one]) == ahead.empty());
      REQUIRE(std::ranges::all_of(plain[other], [&](const auto& entry) {
        return clocks[other].steps(entry.first) == entry.second;
      }));
    }
  }
}
