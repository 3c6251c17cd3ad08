#include "checks/race/handovers.hpp"

#include <algorithm>

namespace sim {

void learn(Knowledge& knowledge, const Knowledge& more) {
  for (const auto& [flag, seen] : more) knowledge[flag] = std::max(knowledge[flag], seen);
}

void Flag::release(std::uint64_t block, unsigned warp, const PublishedByScope& published,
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
  if (!repeats) earlier.push_back({releases, warp, published});
  if (!repeats || hearsay.size() != old_hearsay) ++releases;
}

bool was_handed_over(const Knowledge& knowledge, std::uint64_t block, unsigned warp, Time time,
                     bool is_same_block) {
  // Breadth first: what is asked about was nearly always handed over directly.
  std::deque<std::pair<const Flag*, std::uint32_t>> waiting(knowledge.begin(), knowledge.end());
  Knowledge followed;
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto [flag, seen] = waiting.front();
    if (const auto found = flag->by_block.find(block); found != flag->by_block.end()) {
      for (std::size_t index = found->second.size(); index-- > 0;) {
        const Flag::Release& release = found->second[index];
        const Published& published = release.published[is_same_block ? 0 : 1];
        const Time before =
            std::max(published.by_block, release.warp == warp ? published.by_warp : 0);
        if (release.number < seen && time < before) return true;
      }
    }
    if (flag->hearsay.empty()) continue;
    std::uint32_t& done = followed[flag];
    for (const Flag::Hearsay& told : flag->hearsay) {
      if (told.number >= done && told.number < seen) waiting.emplace_back(told.flag, told.seen);
    }
    done = std::max(done, seen);
  }
  return false;
}

}  // namespace sim
