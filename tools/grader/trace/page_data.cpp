#include "grader/trace/page_data.hpp"

#include <fmt/format.h>

#include "grader/trace/buffers_json.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

constexpr std::size_t most_page_source_bytes = 150'000;
constexpr std::size_t most_page_printed_bytes = 20'000;
constexpr std::size_t most_page_message_bytes = 2'000;
constexpr std::size_t most_page_findings = 20;
constexpr std::size_t most_page_counted_lines = 1'000;
constexpr std::size_t most_page_shapes = 200;

std::string page_excerpt(const std::string& text, std::size_t most, const char* what,
                         nlohmann::json& omissions) {
  if (text.size() > most) {
    omissions.push_back(
        fmt::format("Only the first {} of {} bytes of {} are shown.", most, text.size(), what));
  }
  return text.substr(0, most);
}

/// 0 for a line of another file.
int page_line(const sim::SourceLine& where, const Options& options) {
  using std::filesystem::path;
  return path(where.file).filename() == path(options.file).filename() ? where.line : 0;
}

nlohmann::json page_findings(const Verdict& verdict, nlohmann::json& omissions) {
  Findings findings = verdict.findings();
  if (findings.size() > most_page_findings) {
    omissions.push_back(fmt::format("Only the first {} of {} findings are shown.",
                                    most_page_findings, findings.size()));
    findings.resize(most_page_findings);
  }
  const MaybePattern& pattern = verdict.explanation.pattern;
  if (pattern && !findings.empty()) findings.front().cause = pattern->text;
  nlohmann::json list = nlohmann::json::array();
  for (const sim::Finding& finding : findings) {
    nlohmann::json threads = nlohmann::json::array();
    for (const NamedThread& named : threads_named_in(finding.message)) {
      if (threads.size() < 2) threads.push_back({{"thread", named.thread}, {"block", named.block}});
    }
    list.push_back({{"kind", finding.kind},
                    {"title", finding.title},
                    {"message", page_excerpt(finding.message, most_page_message_bytes, "a message",
                                             omissions)},
                    {"cause", finding.cause.substr(0, most_page_message_bytes)},
                    {"line", page_line(finding.where, verdict.options)},
                    {"otherLine", finding.other ? page_line(*finding.other, verdict.options) : 0},
                    {"threads", threads}});
  }
  return list;
}

/// The simulator's own counts for each line of each launch, which leave no block out.
nlohmann::json page_counters(const sim::Report& report, const Options& options,
                             nlohmann::json& omissions) {
  nlohmann::json launches = nlohmann::json::array();
  std::size_t line_count = 0;
  for (const sim::Launch& launch : report.launches) {
    line_count += launch.lines.size() + 1;
    if (line_count > most_page_counted_lines) {
      omissions.push_back(
          fmt::format("Lines have their totals only in the first {} launches.", launches.size()));
      break;
    }
    nlohmann::json& lines = launches.emplace_back(nlohmann::json::array());
    for (const sim::LineCounters& counted : launch.lines) {
      nlohmann::json& line = lines.emplace_back();
      line["line"] = page_line(counted.where, options);
      for (const sim::CounterField& field : sim::counter_fields()) {
        const std::uint64_t count = counted.counters.*field.member;
        if (count != 0) line[std::string(field.name)] = count;
      }
    }
  }
  return launches;
}

/// The lines of a recording that describe the program's own variables.
std::string page_shapes(const std::string& recording) {
  std::string shapes;
  std::size_t count = 0;
  for (std::size_t at = recording.find("[\"array\""); at != std::string::npos;
       at = recording.find("[\"array\"", at + 1)) {
    const std::string line = recording.substr(at, recording.find('\n', at) - at);
    const bool is_variable = support::contains(line, R"("isGiven":false)") &&
                             !support::contains(line, R"("elementBytes":0)");
    if (is_variable && count++ < most_page_shapes) shapes += line + '\n';
  }
  return shapes;
}

}  // namespace

nlohmann::json page_data(const Manifest& manifest, const Verdict& verdict,
                         const TracedCase* traced) {
  const Options& options = verdict.options;
  nlohmann::json omissions = nlohmann::json::array();
  const std::string source = support::source_as_utf8(support::read_file(options.file).value_or(""));
  const CaseResult* failure = verdict.failure();
  const std::filesystem::path file = options.file;
  const std::string inside = file.lexically_relative(manifest.root);
  nlohmann::json data = {
      {"exercise", manifest.exercise.name},
      {"title", manifest.exercise.title},
      {"file", inside.empty() || inside.starts_with("..") ? file.filename().string() : inside},
      {"source", page_excerpt(source, most_page_source_bytes, "the source", omissions)},
      {"status", verdict.status()},
      {"isOneCase", !options.only_case.empty()},
      {"seed", std::to_string(options.seed)},
      {"failedCase", failure != nullptr ? failure->shape.name : ""},
      {"findings", page_findings(verdict, omissions)},
      {"run", nullptr}};
  if (traced != nullptr) {
    const Run& run = traced->run;
    data["run"] = {
        {"caseName", traced->shape.name},
        {"caseLabel", traced->shape.label},
        {"isOptimised", traced->is_optimised},
        {"buffers", buffers_json(*traced)},
        {"launchCount", run.report.launches.size()},
        {"counters", page_counters(run.report, options, omissions)},
        {"shapes", page_shapes(traced->debug_recording)},
        {"printed", page_excerpt(run.output.out + run.output.err, most_page_printed_bytes,
                                 "the printed text", omissions)}};
  }
  data["omissions"] = omissions;
  return data;
}

}  // namespace harness
