#include "bench/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace cli {

Quartiles quartiles_of(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(samples.size() - 1);
    const double below = samples.at(static_cast<std::size_t>(place));
    const double above = samples.at(static_cast<std::size_t>(std::ceil(place)));
    return below + (above - below) * (place - std::floor(place));
  };
  return {quantile(0.25), quantile(0.5), quantile(0.75)};
}

}  // namespace cli
