#include "harness/api/random.hpp"

#include <cmath>

namespace harness {

Random::Random(std::uint64_t seed, std::string_view name) : state_(seed) {
  for (const unsigned char letter : name) state_ = next() ^ letter;
}

// The SplitMix64 generator.
std::uint64_t Random::next() {
  state_ += 0x9e3779b97f4a7c15;
  std::uint64_t bits = state_;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

int Random::integer(int low, int high) {
  const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(next() % choices));
}

float Random::real(float low, float high) {
  const double fraction = static_cast<double>(next() >> 40) * 0x1p-24;
  return static_cast<float>(std::fma(fraction, double{high} - low, low));
}

std::vector<int> Random::ints(std::size_t count, int low, int high) {
  std::vector<int> values(count);
  for (int& value : values) value = integer(low, high);
  return values;
}

std::vector<unsigned char> Random::bytes(std::size_t count) {
  std::vector<unsigned char> values(count);
  for (unsigned char& value : values) value = static_cast<unsigned char>(next());
  return values;
}

std::vector<float> Random::floats(std::size_t count, float low, float high) {
  std::vector<float> values(count);
  for (float& value : values) value = real(low, high);
  return values;
}

std::vector<float> Random::floats(std::size_t count) {
  std::vector<float> values(count);
  for (float& value : values) {
    const float mantissa = real(1, 2);
    const float size = mantissa * static_cast<float>(1 << integer(0, 19)) * 0x1p-10F;
    value = size * (1 - 2 * static_cast<float>(next() % 2));
  }
  return values;
}

}  // namespace harness
