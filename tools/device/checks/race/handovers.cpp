#include "checks/race/handovers.hpp"

#include <algorithm>

namespace sim {

void learn(Knowledge& knowledge, const Knowledge& more) {
  for (const auto& [flag, seen] : more) knowledge[flag] = std::max(knowledge[flag], seen);
}

void Flag::release(std::uint64_t block, unsigned warp, const Published& published,
                   const Knowledge& known) {
  const std::size_t old_hearsay = hearsay.size();
  for (const auto& [flag, seen] : known) {
    if (flag == this || passed_on[flag] >= seen) continue;
    passed_on[flag] = seen;
    hearsay.push_back({releases, flag, seen});
  }
  std::vector<Release>& earlier = by_block[block];
  const bool repeats =
      !earlier.empty() && earlier.back().warp == warp && earlier.back().published == published;
  const Time latest = std::max(
      {published.by_warp, published.by_block, earlier.empty() ? 0 : earlier.back().latest});
  if (!repeats) earlier.push_back({releases, warp, published, latest});
  if (!repeats || hearsay.size() != old_hearsay) ++releases;
}

bool was_released(const Knowledge& knowledge, const Deed& deed) {
  return std::ranges::any_of(knowledge, [&](const Knowledge::value_type& known) {
    const auto found = known.first->by_block.find(deed.block);
    if (found == known.first->by_block.end()) return false;
    for (auto release = found->second.rbegin();
         release != found->second.rend() && deed.time < release->latest; ++release) {
      if (release->number < known.second &&
          release->published.covers(deed.time, release->warp == deed.warp))
        return true;
    }
    return false;
  });
}

bool was_handed_over(Knowledge known, const Deed& deed) {
  // Breadth first, since most chains are short.
  Knowledge followed;
  while (!known.empty()) {
    if (was_released(known, deed)) return true;
    Knowledge heard;
    for (const auto& [flag, seen] : known) {
      std::uint32_t& done = followed[flag];
      for (const Flag::Hearsay& told : flag->hearsay) {
        if (told.number < done || told.number >= seen) continue;
        heard[told.flag] = std::max(heard[told.flag], told.seen);
      }
      done = std::max(done, seen);
    }
    known = std::move(heard);
  }
  return false;
}

}  // namespace sim
