#include "timing/loops.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace sim::timing {
namespace {

using BlockSet = std::set<std::uint32_t>;

/// Division and square roots have these for subnormal numbers, infinities and the like.
bool is_for_rare_numbers(const std::string& callee) {
  return callee.starts_with("$__internal") &&
         (callee.find("path") != std::string::npos || callee.ends_with("_full"));
}

/// The blocks of one function, and which of them lie on every way to which.
class FunctionGraph {
 public:
  FunctionGraph(const MachineCode& code, std::uint32_t entry) : code_(code) {
    list_in_postorder(entry);
    dominators_[entry] = entry;
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (std::size_t place = order_.size() - 1; place-- > 0;)
        has_changed |= update_dominator(order_[place]);
    }
  }

  [[nodiscard]] BlockSet blocks() const { return {order_.begin(), order_.end()}; }

  [[nodiscard]] bool dominates(std::uint32_t upper, std::uint32_t lower) const {
    while (places_.at(lower) < places_.at(upper)) lower = dominators_.at(lower);
    return lower == upper;
  }

  /// The blocks that go back to this one.
  [[nodiscard]] BlockSet latches_of(std::uint32_t header) {
    BlockSet latches;
    for (const std::uint32_t block : predecessors_[header]) {
      if (dominates(header, block)) latches.insert(block);
    }
    return latches;
  }

  [[nodiscard]] BlockSet loop_at(std::uint32_t header) {
    const BlockSet latches = latches_of(header);
    BlockSet body{header};
    for (std::vector open(latches.begin(), latches.end()); !open.empty();) {
      const std::uint32_t block = open.back();
      open.pop_back();
      if (body.insert(block).second)
        open.insert(open.end(), predecessors_[block].begin(), predecessors_[block].end());
    }
    return body;
  }

 private:
  void list_in_postorder(std::uint32_t entry) {
    BlockSet seen{entry};
    std::vector<std::pair<std::uint32_t, std::size_t>> way{{entry, 0}};
    while (!way.empty()) {
      const std::uint32_t block = way.back().first;
      const std::vector<std::uint32_t>& successors = code_.blocks[block].successors;
      if (way.back().second == successors.size()) {
        places_[block] = order_.size();
        order_.push_back(block);
        way.pop_back();
        continue;
      }
      const std::uint32_t next = successors[way.back().second++];
      predecessors_[next].push_back(block);
      if (seen.insert(next).second) way.emplace_back(next, 0);
    }
  }

  bool update_dominator(std::uint32_t block) {
    std::optional<std::uint32_t> common;
    for (std::uint32_t other : predecessors_[block]) {
      if (!dominators_.contains(other)) continue;
      for (common = common.value_or(other); *common != other;) {
        std::uint32_t& deeper = places_[*common] < places_[other] ? *common : other;
        deeper = dominators_[deeper];
      }
    }
    const auto [entry, is_new] = dominators_.try_emplace(block, common.value_or(block));
    return std::exchange(entry->second, common.value_or(block)) != common || is_new;
  }

  const MachineCode& code_;
  std::vector<std::uint32_t> order_;
  std::map<std::uint32_t, std::size_t> places_;
  std::map<std::uint32_t, std::uint32_t> dominators_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> predecessors_;
};

class TreeBuilder {
 public:
  explicit TreeBuilder(const MachineCode& code) : code_(code) { add_function(0); }

  std::vector<CodeNode> nodes;

 private:
  std::uint32_t add_function(std::uint32_t entry) {
    FunctionGraph graph(code_, entry);
    BlockSet blocks = graph.blocks();
    std::uint32_t last = entry;
    for (const std::uint32_t block : blocks) {
      if (code_.blocks[block].successors.empty()) last = block;
    }
    return add_parent({CodeNode::Kind::function, entry, last}, graph, std::move(blocks));
  }

  std::uint32_t add_parent(const CodeNode& parent, FunctionGraph& graph, BlockSet blocks) {
    const std::uint32_t number = add(parent);
    // Outer loops come first, and take the inner ones with them.
    std::vector<std::pair<std::uint32_t, BlockSet>> loops;
    for (const std::uint32_t block : blocks) {
      const bool is_own_header = block == parent.block && parent.kind == CodeNode::Kind::loop;
      if (!is_own_header && !graph.latches_of(block).empty())
        loops.emplace_back(block, graph.loop_at(block));
    }
    std::ranges::stable_sort(loops, std::greater(), [](auto& loop) { return loop.second.size(); });
    std::multimap<std::uint32_t, std::uint32_t> children;
    for (auto& [header, body] : loops) {
      if (!blocks.contains(header)) continue;
      for (const std::uint32_t block : body) blocks.erase(block);
      const CodeNode loop{CodeNode::Kind::loop, header, *graph.latches_of(header).rbegin()};
      children.emplace(header, add_parent(loop, graph, std::move(body)));
    }
    for (const std::uint32_t block : blocks) {
      const std::string& callee = code_.blocks[block].callee;
      if (is_for_rare_numbers(callee)) continue;
      // Lanes may leave a function anywhere, so only a routine is sure to reach its end.
      const bool is_routine = code_.instructions[code_.blocks[block].first].ptx_line == 0;
      const bool is_certain =
          block == parent.block || ((parent.kind == CodeNode::Kind::loop || is_routine) &&
                                    graph.dominates(block, parent.latch));
      children.emplace(block, add({.block = block, .is_certain = is_certain}));
      const auto entry = code_.block_at_label.find(callee);
      if (entry == code_.block_at_label.end()) continue;
      if ((callee.starts_with("$__internal") && !is_routine) || called_.insert(callee).second)
        children.emplace(block, add_function(entry->second));
    }
    for (const auto& [block, child] : children) nodes[number].children.push_back(child);
    return number;
  }

  std::uint32_t add(CodeNode node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }

  const MachineCode& code_;
  std::set<std::string> called_;
};

}  // namespace

std::vector<CodeNode> find_loops(const MachineCode& code) { return TreeBuilder(code).nodes; }

}  // namespace sim::timing
