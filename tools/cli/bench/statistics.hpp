/// @file
/// From samples to figures.
#pragma once

#include <vector>

namespace cli {

struct Quartiles {
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;

  /// The width of the middle half of the samples, as a share of the median.
  double spread() const { return (upper_quartile - lower_quartile) / median; }
};

/// Interpolates between neighbouring samples, of which there must be at least one.
Quartiles quartiles_of(std::vector<double> samples);

}  // namespace cli
