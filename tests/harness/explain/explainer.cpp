#include "harness/explain/explainer.hpp"

#include <fmt/format.h>

#include "harness/explain/cell_map.hpp"
#include "harness/explain/writers.hpp"

namespace harness {
namespace {

constexpr int largest_later_case = 10'000;

bool is_about_cells(const CaseResult& result) {
  if (result.findings.empty()) return false;
  const std::string& kind = result.findings[0].kind;
  return kind == "wrong-value" || kind == "unwritten-output";
}

struct WrongOutput {
  Mismatch mismatch;
  const Placement& placement;
};

std::optional<WrongOutput> first_wrong_output(const Hearing& hearing) {
  const std::vector<Buffer>& buffers = hearing.test.description().buffers;
  std::vector<std::string> sent;
  for (const Allocation& each : hearing.layout.request.allocations) sent.push_back(each.content);
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Buffer& buffer = buffers[index];
    if (!buffer.is_output) continue;
    const Placement& placement = hearing.layout.placements[index];
    Mismatch mismatch(buffer, gather_cells(buffer, placement, sent),
                      gather_cells(buffer, placement, hearing.run.contents));
    if (mismatch.count(CellState::right) == buffer.cells()) continue;
    for (const Buffer& other : buffers) {
      if (other.is_input) mismatch.inputs.push_back(&other);
    }
    mismatch.knows_launches = hearing.runner.is_simulated();
    mismatch.launches = hearing.run.report.launches;
    return WrongOutput{std::move(mismatch), placement};
  }
  return std::nullopt;
}

void blame(sim::Finding& finding, const sim::Writer& writer, const std::string& cell) {
  if (writer.where.line == 0) return;
  finding.where = writer.where;
  if (writer.thread.empty()) {
    finding.message += fmt::format(" No kernel wrote {}: this line's copy or memset did.", cell);
  } else {
    const char* deed = writer.is_atomic ? "was last updated" : "was written";
    finding.message += fmt::format(" {} {} on this line, by {}.", cell, deed, writer.thread);
  }
}

void name_writer(sim::Finding& finding, WrongOutput& wrong, const Hearing& hearing) {
  Mismatch& mismatch = wrong.mismatch;
  const std::size_t cells = mismatch.states.size();
  const std::size_t first_wrong = mismatch.first(CellState::wrong);
  if (first_wrong == cells && mismatch.first(CellState::right) == cells) return;
  // Nothing wrote a missing cell, so the store that wrote its neighbour is the place to look.
  const std::size_t gap = mismatch.first(CellState::unwritten);
  const std::size_t neighbour = gap > 0 ? gap - 1 : mismatch.first(CellState::right);
  const std::size_t cell = first_wrong < cells ? first_wrong : neighbour;
  blame(finding, ask_for_writers(mismatch, wrong.placement, hearing, cell),
        mismatch.buffer.cell_name(cell));
}

}  // namespace

void Explainer::hear(const Hearing& hearing, CaseResult& result) {
  const bool is_first = explanation_.of_case.empty();
  if (!is_first && hearing.test.shape.count() > largest_later_case) is_curious_ = false;
  if (result.findings.empty() || result.only_missed_budget() || !(is_first || is_curious())) return;
  if (is_first) explanation_.of_case = result.shape.name;
  if (!is_about_cells(result)) return;
  std::optional<WrongOutput> wrong = first_wrong_output(hearing);
  if (!wrong) return;

  if (is_first) {
    sim::Finding& finding = result.findings[0];
    name_writer(finding, *wrong, hearing);
    explanation_.map = cell_map(wrong->mismatch);
    if (hearing.depends_on_order) return;
    explanation_.pattern = find_pattern(wrong->mismatch);
    is_curious_ = !explanation_.pattern;
    kind_ = finding.kind;
  } else if (result.findings[0].kind == kind_ && find_pattern(wrong->mismatch)) {
    // Only now is it worth a second run, which tells the tiles and may sharpen the pattern.
    ask_for_writers(wrong->mismatch, wrong->placement, hearing, 0);
    MaybePattern& pattern = explanation_.pattern = find_pattern(wrong->mismatch);
    if (pattern)
      pattern->text = fmt::format("Case {} shows more. {}", result.shape.name, pattern->text);
    explanation_.map = cell_map(wrong->mismatch, result.shape.name);
    is_curious_ = false;
  }
}

}  // namespace harness
