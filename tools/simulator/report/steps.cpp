#include "report/steps.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace sim {
namespace {

class NumberReader {
 public:
  explicit NumberReader(const std::string& text) : at_(text.data()), end_(at_ + text.size()) {}

  [[nodiscard]] bool has_more() const { return !is_damaged && at_ < end_; }

  std::uint64_t next(std::uint64_t limit = ~std::uint64_t{0}) {
    std::uint64_t number = 0;
    const auto [after, error] = std::from_chars(at_, end_, number);
    is_damaged = is_damaged || error != std::errc{} || after == end_ || number >= limit;
    if (is_damaged) return 0;
    at_ = after + 1;
    return number;
  }

  bool is_damaged = false;

 private:
  const char* at_;
  const char* end_;
};

}  // namespace

PackedSteps pack_steps(const std::vector<Step>& steps) {
  PackedSteps packed;
  const auto put = [&](std::uint64_t number) { (packed.numbers += std::to_string(number)) += ' '; };
  for (const Step& step : steps) {
    const auto line = std::ranges::find(packed.lines, step.where) - packed.lines.begin();
    if (line == std::ssize(packed.lines)) packed.lines.push_back(step.where);
    put(static_cast<std::uint64_t>(step.kind));
    put(line);
    put(step.stream);
    put(step.amount);
    put(step.is_pinned ? 1 : 0);
    put(step.is_in_graph ? 1 : 0);
    put(step.after.size());
    for (const std::uint32_t earlier : step.after) put(earlier);
    if (step.kind != Step::Kind::elapsed_time) continue;
    put(step.start);
    put(step.stop);
    put(std::bit_cast<std::uint32_t>(step.milliseconds));
  }
  return packed;
}

std::vector<Step> unpack_steps(const PackedSteps& packed) {
  std::vector<Step> steps;
  NumberReader reader(packed.numbers);
  while (reader.has_more() && !packed.lines.empty()) {
    const std::size_t index = steps.size();
    Step& step = steps.emplace_back();
    step.kind = static_cast<Step::Kind>(reader.next());
    step.where = packed.lines[reader.next(packed.lines.size())];
    step.stream = reader.next();
    step.amount = reader.next();
    step.is_pinned = reader.next() != 0;
    step.is_in_graph = reader.next() != 0;
    step.after.resize(reader.next(index + 1));
    for (std::uint32_t& earlier : step.after) earlier = reader.next(index);
    if (step.kind != Step::Kind::elapsed_time) continue;
    step.start = reader.next(index);
    step.stop = reader.next(index);
    step.milliseconds = std::bit_cast<float>(static_cast<std::uint32_t>(reader.next()));
  }
  if (reader.is_damaged) steps.clear();
  return steps;
}

}  // namespace sim
