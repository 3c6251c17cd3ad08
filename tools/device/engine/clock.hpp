/// @file
/// How much of each stream's work is known to be finished.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace sim {

/// One piece of work: the `step`th of its stream, counted from 1.
struct Moment {
  std::uint32_t stream = 0;
  std::uint32_t step = 0;
};

/// A vector clock. Every stream and event has one, and most differ in a few entries. So each is a
/// tree whose unchanged parts are shared, and n streams do not cost n * n entries.
class Clock {
 public:
  [[nodiscard]] std::uint32_t steps(std::uint32_t stream) const {
    if (!has_room_for(stream)) return 0;
    const Node* node = root_.get();
    for (unsigned level = height_; level > 0 && node != nullptr; --level) {
      node = node->children[digit(stream, level)].get();
    }
    return node != nullptr ? node->steps[digit(stream, 0)] : 0;
  }
  [[nodiscard]] bool covers(Moment moment) const { return steps(moment.stream) >= moment.step; }
  [[nodiscard]] bool covers(const Clock& other) const;
  /// The last work of each stream in which this clock is ahead of the other.
  [[nodiscard]] std::vector<Moment> beyond(const Clock& other) const;

  void include(Moment moment);
  void include(const Clock& other);

 private:
  static constexpr unsigned digit_bits = 3;
  static constexpr unsigned fan_out = 1U << digit_bits;

  struct Node;
  using Tree = std::shared_ptr<const Node>;  ///< Null if all its steps are 0.
  struct Node {
    std::array<std::uint32_t, fan_out> steps{};  ///< Of a leaf.
    std::array<Tree, fan_out> children{};        ///< Of any other node.
  };

  static unsigned digit(std::uint32_t stream, unsigned level) {
    return (stream >> (level * digit_bits)) % fan_out;
  }
  [[nodiscard]] bool has_room_for(std::uint64_t stream) const {
    return stream >> ((height_ + 1) * digit_bits) == 0;
  }
  [[nodiscard]] Tree at_height(unsigned height) const;
  static Tree joined(const Tree& one, const Tree& other);
  /// Stops, and returns false, as soon as `visit` does.
  template <class Visit>
  static bool each_ahead(const Tree& tree, const Tree& other, std::uint32_t prefix,
                         const Visit& visit);

  Tree root_;
  unsigned height_ = 0;  ///< 0 if the root is a leaf.
};

}  // namespace sim
