#include "engine/clock.hpp"

#include <algorithm>

namespace sim {

Clock::Tree Clock::at_height(unsigned height) const {
  Tree tree = root_;
  for (unsigned level = height_; tree && level < height; ++level) {
    tree = std::make_shared<const Node>(Node{.children = {tree}});
  }
  return tree;
}

// It returns one of the two wherever it can, so that clocks come to share what they agree on.
Clock::Tree Clock::joined(const Tree& one, const Tree& other) {
  if (!one || !other || one == other) return one ? one : other;
  Node both;
  for (unsigned at = 0; at < fan_out; ++at) {
    both.steps[at] = std::max(one->steps[at], other->steps[at]);
    both.children[at] = joined(one->children[at], other->children[at]);
  }
  for (const Tree& tree : {other, one}) {
    if (both.steps == tree->steps && both.children == tree->children) return tree;
  }
  return std::make_shared<const Node>(std::move(both));
}

template <class Visit>
bool Clock::each_ahead(const Tree& tree, const Tree& other, std::uint32_t prefix,
                       const Visit& visit) {
  if (!tree || tree == other) return true;
  for (unsigned at = 0; at < fan_out; ++at) {
    const Moment last{prefix * fan_out + at, tree->steps[at]};
    if (last.step > (other ? other->steps[at] : 0) && !visit(last)) return false;
    if (tree->children[at] && !each_ahead(tree->children[at], other ? other->children[at] : nullptr,
                                          last.stream, visit)) {
      return false;
    }
  }
  return true;
}

bool Clock::covers(const Clock& other) const {
  const unsigned height = std::max(height_, other.height_);
  return each_ahead(other.at_height(height), at_height(height), 0, [](Moment) { return false; });
}

std::vector<Moment> Clock::beyond(const Clock& other) const {
  const unsigned height = std::max(height_, other.height_);
  std::vector<Moment> moments;
  each_ahead(at_height(height), other.at_height(height), 0, [&](Moment last) {
    moments.push_back(last);
    return true;
  });
  return moments;
}

void Clock::include(Moment moment) {
  if (covers(moment)) return;
  Node leaf;
  leaf.steps[digit(moment.stream, 0)] = moment.step;
  Clock single;
  single.root_ = std::make_shared<const Node>(leaf);
  while (!single.has_room_for(moment.stream)) {
    Node parent;
    parent.children[digit(moment.stream, ++single.height_)] = single.root_;
    single.root_ = std::make_shared<const Node>(std::move(parent));
  }
  include(single);
}

void Clock::include(const Clock& other) {
  const unsigned height = std::max(height_, other.height_);
  root_ = joined(at_height(height), other.at_height(height));
  height_ = height;
}

}  // namespace sim
