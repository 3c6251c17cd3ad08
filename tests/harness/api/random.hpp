/// @file
/// Seeded inputs. Unlike the standard distributions, they are the same with every library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace harness {

class Random {
 public:
  /// Each name has a sequence of its own, so a case gets the same data when it is run alone.
  Random(std::uint64_t seed, std::string_view name);

  std::uint64_t next();
  /// From `low` to `high`, both included.
  int integer(int low, int high);
  float real(float low, float high);

  std::vector<int> ints(std::size_t count, int low, int high);
  std::vector<unsigned char> bytes(std::size_t count);
  std::vector<float> floats(std::size_t count, float low, float high);
  /// Of both signs and of sizes from 2^-10 to 2^10; never zero.
  std::vector<float> floats(std::size_t count);

 private:
  std::uint64_t state_;
};

}  // namespace harness
