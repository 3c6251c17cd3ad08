#include "timing/flow.hpp"

#include <algorithm>
#include <cmath>

namespace sim::timing {

using Kind = CodeNode::Kind;

Flow::Flow(const MachineCode& code, const PtxLines& lines)
    : code_(code), lines_(lines), nodes_(find_loops(code)), facts_(nodes_.size()) {
  // Children come after their parents.
  for (std::size_t node = nodes_.size(); node-- > 0;) study(node);
}

/// Other instructions may have been moved here from code that runs more often, or less.
std::set<int> Flow::telling_stretches(const MachineBlock& block) const {
  std::set<int> stretches;
  std::map<int, unsigned> votes;
  for (std::uint32_t at = block.first; at < block.end; ++at) {
    const MachineInstruction& instruction = code_.instructions[at];
    const int stretch = lines_[instruction.ptx_line].stretch;
    if (stretch == 0) continue;
    if (!instruction.is_guarded && lines_.is_landmark(instruction)) stretches.insert(stretch);
    votes[stretch] += instruction.is_guarded && at + 1 < block.end ? 1 : block.end - block.first;
  }
  if (!stretches.empty() || votes.empty()) return stretches;
  return {std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; })->first};
}

void Flow::count_copies(const MachineBlock& block, std::map<int, unsigned>& landmarks,
                        std::map<int, unsigned>& copies) const {
  for (std::uint32_t at = block.first; at < block.end; ++at) {
    const int line = code_.instructions[at].ptx_line;
    if (!lines_.is_landmark(code_.instructions[at])) continue;
    unsigned& most = copies[lines_[line].stretch];
    most = std::max(most, ++landmarks[line]);
  }
}

void Flow::study(std::uint32_t number) {
  const CodeNode& node = nodes_[number];
  Facts& facts = facts_[number];
  std::map<int, unsigned> landmarks;
  if (node.kind == Kind::block) {
    count_copies(code_.blocks[node.block], landmarks, facts.copies);
    facts.stretches = telling_stretches(code_.blocks[node.block]);
    return;
  }
  for (const std::uint32_t child : node.children) {
    facts.stretches.insert(facts_[child].stretches.begin(), facts_[child].stretches.end());
    if (nodes_[child].kind == Kind::block)
      count_copies(code_.blocks[nodes_[child].block], landmarks, facts.copies);
  }
  const MachineBlock& first = code_.blocks[node.block];
  if (node.kind == Kind::function) {
    for (std::uint32_t at = first.first; at < first.end && facts.key_line == 0; ++at) {
      const int line = code_.instructions[at].ptx_line;
      if (lines_[line].stretch != 0) facts.key_line = line;
    }
    return;
  }
  facts.key_line = code_.instructions[code_.blocks[node.latch].end - 1].ptx_line;
  facts.stretches.insert(lines_[facts.key_line].stretch);
  if (facts.copies.empty()) return;
  facts.unrolling =
      std::ranges::min_element(facts.copies, {}, [](auto& each) { return each.second; })->second;
}

Flow::Weights Flow::weights(const StretchCounts& counts) const {
  Weights weights(nodes_.size());
  weights[0] = 1;
  weigh(0, 1, counts, weights);
  return weights;
}

/// What a loop that is unrolled four times leaves over, ptxas does in a block with two copies of
/// its body and a block with one. A short loop runs only those.
double Flow::weigh_tails(std::uint32_t parent, std::uint32_t loop, double runs,
                         Weights& weights) const {
  const double passes = weights[parent];
  const int body = lines_[facts_[loop].key_line].stretch;
  const double left_over = std::fmod(std::floor(runs / passes + 1e-9), facts_[loop].unrolling);
  double taken = 0;
  for (const std::uint32_t child : nodes_[parent].children) {
    if (nodes_[child].kind != Kind::block || nodes_[child].block < nodes_[loop].block) continue;
    const auto copies = facts_[child].copies.find(body);
    if (copies == facts_[child].copies.end() || taken + copies->second > left_over) continue;
    taken += copies->second;
    weights[child] = passes;
  }
  return taken * passes;
}

void Flow::weigh(std::uint32_t parent, double share, const StretchCounts& counts,
                 Weights& weights) const {
  const auto count_of = [&](int stretch) {
    const auto found = counts.find(stretch);
    return found == counts.end() ? 0 : static_cast<double>(found->second);
  };
  const double passes = weights[parent];
  const std::vector<std::uint32_t>& children = nodes_[parent].children;
  const std::map<int, unsigned>& copies = facts_[parent].copies;

  // ptxas makes several versions of a loop. The longest runs while it can, and then the next.
  std::vector<std::uint32_t> loops = children;
  std::erase_if(loops, [&](std::uint32_t child) { return nodes_[child].kind != Kind::loop; });
  std::ranges::stable_sort(loops, std::greater(),
                           [&](auto loop) { return facts_[loop].unrolling; });
  std::map<int, double> taken_by_line;
  std::map<int, double> taken_by_stretch;
  for (auto loop = loops.begin(); loop != loops.end(); ++loop) {
    const Facts& facts = facts_[*loop];
    const PtxLine& key = lines_[facts.key_line];
    const double all = count_of(key.stretch);
    double own = all * std::max(share - taken_by_line[facts.key_line], 0.0) / facts.unrolling;
    const auto is_shorter = [&](std::uint32_t other) {
      return facts_[other].key_line == facts.key_line && facts_[other].unrolling < facts.unrolling;
    };
    const bool is_shortest = std::none_of(loop + 1, loops.end(), is_shorter);
    if (!is_shortest) own = std::floor(own / passes + 1e-9) * passes;
    if (own < 1e-6) continue;
    const double own_share = own * facts.unrolling / all;
    taken_by_line[facts.key_line] += own_share;
    if (key.opcode == "bra") {
      for (const int stretch : facts.stretches) taken_by_stretch[stretch] += own_share;
    }
    if (is_shortest)
      own -= weigh_tails(parent, *loop, own * facts.unrolling, weights) / facts.unrolling;
    if (own < 1e-6) continue;
    weights[*loop] = own;
    weigh(*loop, own * facts.unrolling / all, counts, weights);
  }

  double last_block = 0;
  for (const std::uint32_t child : children) {
    const Facts& facts = facts_[child];
    double& weight = weights[child];
    if (nodes_[child].kind == Kind::function) {
      weight = facts.key_line == 0 ? last_block : count_of(lines_[facts.key_line].stretch);
      if (weight > 0) weigh(child, 1, counts, weights);
    } else if (nodes_[child].kind == Kind::block) {
      for (const int stretch : facts.stretches) {
        const double runs = count_of(stretch) * (share - taken_by_stretch[stretch]);
        weight = std::max(weight, copies.contains(stretch) ? runs / copies.at(stretch) : runs);
      }
      last_block = weight = nodes_[child].is_certain ? passes : std::min(weight, passes);
    }
  }
}

struct Flow::Walk {
  const Weights& weights;
  double instructions_left;
  std::vector<double> owed;  ///< The fraction of a run that each node has yet to make.
  std::vector<std::uint32_t> blocks = {};
};

std::vector<std::uint32_t> Flow::way(const Weights& weights, double instructions) const {
  Walk walk{weights, instructions, std::vector(nodes_.size(), 0.5)};
  walk_through(0, walk);
  return std::move(walk.blocks);
}

void Flow::walk_through(std::uint32_t parent, Walk& walk) const {
  for (const std::uint32_t child : nodes_[parent].children) {
    double& owed = walk.owed[child];
    owed += walk.weights[child] / walk.weights[parent];
    while (owed >= 1 && walk.instructions_left > 0) {
      --owed;
      if (nodes_[child].kind != Kind::block) {
        walk_through(child, walk);
        continue;
      }
      const MachineBlock& block = code_.blocks[nodes_[child].block];
      walk.instructions_left -= block.end - block.first;
      walk.blocks.push_back(nodes_[child].block);
    }
  }
}

}  // namespace sim::timing
