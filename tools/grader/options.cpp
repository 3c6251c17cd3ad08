#include "grader/options.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "grader/extra_case.hpp"

namespace harness {
namespace {

std::uint64_t parse_number(const std::string& flag, const std::string& text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || *end != '\0') {
    throw std::runtime_error(flag + " takes a whole number, not " + text);
  }
  return number;
}

process::Confinement::Kind parse_confinement(const std::string& text) {
  if (text == "bubblewrap") return process::Confinement::Kind::bubblewrap;
  if (text == "user") return process::Confinement::Kind::user;
  if (text == "limits") return process::Confinement::Kind::limits;
  throw std::runtime_error("--confine takes bubblewrap, user or limits, not " + text);
}

/// Any other use would run the answer unconfined, and not say so.
void require_plain_grading(const Options& options) {
  if (options.on_gpu || options.bench || !options.under.empty() || !options.trace_page.empty() ||
      !options.export_for.empty() || !options.profiled_card.empty()) {
    throw std::runtime_error("--confine works only when grading on the simulator");
  }
}

std::vector<std::string> split_words(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

void set_option(Options& options, const std::string& flag, const std::string& value) {
  if (flag == "--file") {
    options.file = std::filesystem::absolute(value).lexically_normal();
  } else if (flag == "--backend" && (value == "sim" || value == "gpu")) {
    options.on_gpu = value == "gpu";
  } else if (flag == "--arch" && (value == "sm_75" || value == "sm_80" || value == "sm_90a")) {
    options.architecture = value;
  } else if (flag == "--seed") {
    options.seed = parse_number(flag, value);
  } else if (flag == "--confine") {
    options.confinement.kind = parse_confinement(value);
  } else if (flag == "--memory-mb") {
    options.confinement.memory_mb =
        static_cast<int>(std::min<std::uint64_t>(parse_number(flag, value), 1 << 30));
  } else if (flag == "--extra-case") {
    options.extra_cases.push_back(shape_named(value));
  } else if (flag == "--case") {
    options.only_case = value;
  } else if (flag == "--profile") {
    options.profiled_card = value;
  } else if (flag == "--trace") {
    options.trace_page = std::filesystem::absolute(value).lexically_normal();
  } else if (flag == "--export" && (value == "debugger" || value == "profiler")) {
    options.export_for = value;
  } else if (flag == "--under") {
    options.under = split_words(value);
  } else if (flag == "--selftest" && (value == "starter" || value == "right" || value == "wrong")) {
    options.selftest = value;
  } else {
    throw std::runtime_error("cannot make sense of " + flag + ' ' + value + ". See --help");
  }
}

}  // namespace

const char* const usage = R"(Grades one answer to this exercise.

  --file F.cu          grade this file, not the starter
  --solution           grade the solution
  --backend sim|gpu    where to run it (default: sim)
  --arch sm_75|sm_80|sm_90a  the GPU to simulate (default: the exercise's)
  --seed N             seed of the inputs (default: 1)
  --case NAME          run one case, and show what it prints
  --extra-case NAME    add a case, such as 777 or 13x1001
  --confine bubblewrap|user|limits  for an untrusted file; see docs/sandbox.md
  --memory-mb N        the limit on the host's memory (default: the exercise's)
  --json               print the result as JSON
  --announce           first print a line when only the large cases are left
  --under 'COMMAND'    run the answer under a tool, such as compute-sanitizer
  --trace F.html       draw what the kernels do in one case, and give no mark
  --bench              time the answer on a GPU, and give no mark
  --profile CARD       estimate its time at the benchmark's sizes, and give no mark
  --export debugger|profiler        print a command that runs one case by itself
  --selftest starter|right|wrong    see docs/harness.md
)";

// By hand, because a parsing library would take longer to compile than the rest of this folder, and
// a student's first verdict waits for it.
Options parse_options(const std::vector<std::string>& arguments, const Exercise& exercise) {
  Options options;
  options.file = exercise.starter;
  options.confinement.memory_mb = exercise.memory_mb;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& flag = arguments[index];
    if (flag == "--solution") {
      if (!std::filesystem::exists(exercise.solution)) {
        throw std::runtime_error("this copy of the workbook comes without its solution");
      }
      options.file = exercise.solution;
    } else if (flag == "--json") {
      options.json = true;
    } else if (flag == "--announce") {
      options.announces = true;
    } else if (flag == "--bench") {
      options.bench = true;
    } else if (flag == "--help") {
      options.help = true;
    } else if (index + 1 < arguments.size() && !arguments[index + 1].empty()) {
      set_option(options, flag, arguments[++index]);
    } else {
      throw std::runtime_error(flag + " is unknown or lacks its value. See --help");
    }
  }
  if (options.confinement.kind != process::Confinement::Kind::none) require_plain_grading(options);
  return options;
}

}  // namespace harness
