#include "grader/verdict_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/render.hpp"
#include "support/files.hpp"
#include "support/finding_page.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

constexpr std::size_t findings_shown = 3;
constexpr std::size_t printed_lines_shown = 8;
constexpr std::size_t printed_lines_shown_for_one_case = 200;

std::string pass_headline(const Verdict& verdict, const Manifest& manifest) {
  const Options& options = verdict.options;
  const std::string what = options.only_case.empty()
                               ? fmt::format("all {} cases pass", verdict.cases.size())
                               : fmt::format("case {} passes", options.only_case);
  const std::string points =
      verdict.earns_points() ? fmt::format(" {} points.", manifest.exercise.points) : "";
  return fmt::format("{} on the {} ({}).{}", what, options.on_gpu ? "GPU" : "simulator",
                     support::shown_path(options.file), points);
}

std::string fail_headline(const Verdict& verdict) {
  const CaseResult* failure = verdict.failure();
  if (failure == nullptr) return "the results are right, but the tool found a problem.";
  const std::string& label = failure->shape.label;
  const char* where = verdict.options.on_gpu ? " on the GPU" : "";
  if (failure->is_computed_elsewhere) {
    return fmt::format("the results are right, but no kernel computed them. Seen for: {}.", label);
  }
  if (failure->only_missed_budget()) {
    return fmt::format("the results are right, but miss the budget. Measured on: {}.", label);
  }
  if (!verdict.options.only_case.empty()) return fmt::format("fails{} for {}.", where, label);
  const auto passed = std::ranges::count_if(verdict.cases, &CaseResult::passed);
  const auto not_run = std::ranges::count(verdict.cases, false, &CaseResult::was_run);
  return fmt::format("{} of {} cases pass{}{}. Smallest failure: {}.", passed, verdict.cases.size(),
                     where, not_run > 0 ? fmt::format(" ({} not run)", not_run) : "", label);
}

/// That a blank starter writes no output is no news, but a broken one's findings are the task.
bool is_blank_starter(const Verdict& verdict) {
  const Findings findings = verdict.findings();
  if (verdict.status() != Status::not_started) return false;
  if (findings.empty() || findings[0].kind == "unwritten-output") return true;
  return findings[0].where.line == 0 && !verdict.options.on_gpu;  // A GPU names no lines.
}

std::string headline(const Verdict& verdict, const Manifest& manifest) {
  switch (verdict.status()) {
    case Status::passed: return pass_headline(verdict, manifest);
    case Status::failed: return fail_headline(verdict);
    case Status::not_started:
      return is_blank_starter(verdict) ? "not started." : "not started. " + fail_headline(verdict);
    case Status::unsupported: return "no mark, because the simulator cannot run this answer.";
    default: break;
  }
  return verdict.build_problem->kind == "missing-file" ? "the file is missing."
                                                       : "does not compile.";
}

/// Each line is marked as a quotation, so that it cannot pass for the grader's own words.
std::string quotation(const char* heading, const std::string& printed, std::size_t most_lines) {
  const std::vector<std::string> lines = support::split_lines(printed);
  if (lines.empty()) return "";
  std::string text = fmt::format("\n{}\n", heading);
  for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
    text += "  > " + support::printable(lines[index]) + '\n';
  }
  return lines.size() > most_lines ? text + "  and more.\n" : text;
}

std::string finding_text(sim::Finding finding) {
  // Editors and people both expect "file:line: error: message" on one line.
  if (finding.kind == "compile-error") {
    finding.title += ": " + finding.message;
    finding.message.clear();
  }
  std::error_code ignored;
  return '\n' + sim::render(finding, std::filesystem::current_path(ignored));
}

std::string details(const Verdict& verdict) {
  Findings findings = verdict.findings();
  const Explanation& explanation = verdict.explanation;
  if (explanation.pattern) findings[0].cause = explanation.pattern->text;
  std::string text;
  for (std::size_t index = 0; index < std::min(findings.size(), findings_shown); ++index) {
    text += finding_text(findings[index]);
    if (index == 0 && !explanation.map.empty()) text += '\n' + explanation.map;
  }
  if (!verdict.options.only_case.empty() && !verdict.cases.empty()) {
    text += quotation("It printed:", verdict.cases[0].printed, printed_lines_shown_for_one_case);
  } else if (const CaseResult* failure = verdict.failure()) {
    text += quotation("It printed:", failure->printed, printed_lines_shown);
  }
  if (verdict.tool_complaint) {
    text += quotation("The tool said:", *verdict.tool_complaint, printed_lines_shown_for_one_case);
  }
  return text;
}

std::string pictures_text(const Verdict& verdict) {
  std::string text;
  for (const std::string& file : verdict.pictures) text += "  " + support::shown_path(file) + '\n';
  return text.empty() ? "" : "\nPictures that you can open:\n" + text;
}

std::string where_to_start(const Verdict& verdict, const Manifest& manifest) {
  return fmt::format("\n  Lesson:    {}\n  Task:      {}\n  Your file: {}\n",
                     support::shown_path(manifest.exercise.lesson),
                     support::shown_path(manifest.exercise.task),
                     support::shown_path(verdict.options.file));
}

/// The command with this verb for the answer that was graded.
std::string command_for_answer(const char* verb, const Verdict& verdict, const Manifest& manifest) {
  const Options& options = verdict.options;
  std::string command =
      support::workbook_command(manifest.root) + ' ' + verb + ' ' + manifest.exercise.name;
  if (options.file == manifest.exercise.solution) {
    command += " --solution";
  } else if (options.file != manifest.exercise.starter) {
    command += " --file " + support::shell_word(support::shown_path(options.file));
  }
  if (options.on_gpu && verb == std::string_view("check")) command += " --backend gpu";
  if (options.seed != default_seed) command += fmt::format(" --seed {}", options.seed);
  return command;
}

std::string next_step(const Verdict& verdict, const Manifest& manifest) {
  const Status status = verdict.status();
  const Findings findings = verdict.findings();
  const std::string page =
      findings.empty() ? "" : support::finding_page_line(manifest.root, findings[0].kind);
  if (status == Status::unsupported) {
    return "\nThis is no mistake of yours. Write it another way, or check it on a GPU with "
           "--backend gpu.\n" +
           page;
  }
  if (verdict.failure() == nullptr) return page.empty() ? "" : '\n' + page;
  const std::string hint = !std::filesystem::exists(manifest.exercise.hints)
                               ? "\n"
                               : "Hint: " + support::workbook_command(manifest.root) + " hint " +
                                     manifest.exercise.name + '\n';
  if (is_blank_starter(verdict)) return '\n' + hint;
  const std::string rerun =
      verdict.options.only_case.empty()
          ? "Run this case alone: " + command_for_answer("check", verdict, manifest) + " --case " +
                verdict.failure()->shape.name + "      "
          : "";
  const std::string trace =
      verdict.failure()->shape.round == Round::ordinary
          ? "See what each thread did: " + command_for_answer("trace", verdict, manifest) + '\n'
          : "";
  return '\n' + rerun + hint + trace + page;
}

}  // namespace

std::string verdict_text(const Verdict& verdict, const Manifest& manifest) {
  std::string text = manifest.exercise.name + ": " + headline(verdict, manifest) + '\n';
  if (verdict.status() == Status::not_started) text += where_to_start(verdict, manifest);
  if (!is_blank_starter(verdict)) text += details(verdict) + pictures_text(verdict);
  return text + next_step(verdict, manifest);
}

std::string feedback_text(const Verdict& verdict, const Manifest& manifest) {
  const std::string& name = manifest.exercise.name;
  if (verdict.status() == Status::passed) {
    return fmt::format("{}: all {} cases pass.\n", name, verdict.cases.size());
  }
  std::string text = name + ": " + headline(verdict, manifest) + '\n';
  if (!is_blank_starter(verdict)) text += details(verdict);
  // A finding may lie in one of the course's headers.
  text = support::replaced(text, manifest.exercise.root().string() + "/chapters/", "chapters/");
  return support::replaced(text, manifest.root.string() + '/', "");
}

}  // namespace harness
