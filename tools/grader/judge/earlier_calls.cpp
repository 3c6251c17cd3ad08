#include "grader/judge/earlier_calls.hpp"

#include <fmt/format.h>

namespace harness {
namespace {

/// What a run shows of state that was kept from an earlier call; "" if nothing.
std::string sign_of_kept_state(const Case& test, const Run& run, const sim::Finding& finding) {
  if (finding.kind == "use-after-free") {
    return "Something that it keeps, such as an instantiated graph or a static pointer, still "
           "points at an earlier call's buffer.";
  }
  for (const sim::BufferUse& use : run.report.buffers) {
    if (use.kept_name.empty()) continue;
    return fmt::format(
        "{} still held what an earlier call left in it, when line {} used it. Set it at the start "
        "of each call.",
        use.kept_name, use.kept_read_at.line);
  }
  if (test.shape.round == Round::large && finding.kind == "out-of-bounds")
    return "Memory that it keeps was sized for an earlier, smaller call.";
  return test.shape.round == Round::again
             ? "A static or __device__ variable keeps its value from one call to the next."
             : "";
}

}  // namespace

bool blame_earlier_call(const Case& test, const Layout& layout, const Run& run, Runner& runner,
                        sim::Finding& finding) {
  const std::string sign = run.follows_a_call ? sign_of_kept_state(test, run, finding) : "";
  if (sign.empty()) return false;
  runner.dismiss();
  Run alone = runner.call(layout.request);
  std::erase_if(alone.report.findings, is_leak);
  if (!wrong_results(test.description(), layout, alone).empty()) return false;
  finding.cause = "The function gets this right when it is called for the first time. " + sign;
  return true;
}

}  // namespace harness
