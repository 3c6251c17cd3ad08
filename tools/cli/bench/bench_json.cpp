#include "bench/bench_json.hpp"

#include <nlohmann/json.hpp>

#include "support/json_text.hpp"

namespace cli {
namespace {

using nlohmann::json;

std::string text_at(const json& object, const char* key) {
  return object.contains(key) ? object.at(key).get<std::string>() : "";
}

Contender read_contender(const json& entry) {
  Contender contender{text_at(entry, "role"),
                      text_at(entry, "name"),
                      entry.at("status").get<support::Status>(),
                      text_at(entry, "message"),
                      {}};
  if (!entry.contains("counts")) return contender;
  const json& counts = entry.at("counts");
  for (auto count = counts.begin(); count != counts.end(); ++count) {
    contender.counts[count.key()] = count->get<std::uint64_t>();
  }
  return contender;
}

TimedSize read_timed_size(const json& entry) {
  TimedSize size{text_at(entry, "size"), text_at(entry, "shrunk_from"), {}};
  for (const json& each : entry.at("timings")) {
    const bool in_flops = each.contains("flops");
    Timing timing{
        text_at(each, "role"), in_flops, each.at(in_flops ? "flops" : "bytes").get<double>(), {}};
    for (const json& seconds : each.at("seconds")) timing.seconds.push_back(seconds.get<double>());
    if (!timing.seconds.empty()) size.timings.push_back(timing);
  }
  return size;
}

void add_figures(json& timing, const Figures& figures) {
  timing[timing.contains("flops") ? "flops_per_second" : "bytes_per_second"] = figures.rate;
  timing["median_seconds"] = figures.seconds.median;
  timing["lower_quartile_seconds"] = figures.seconds.lower_quartile;
  timing["upper_quartile_seconds"] = figures.seconds.upper_quartile;
  timing["spread"] = figures.seconds.spread();
  if (figures.share_of_library) timing["share_of_library"] = *figures.share_of_library;
  if (figures.share_of_copy) timing["share_of_copy"] = *figures.share_of_copy;
}

/// The grader's record, with what follows from its times.
json with_figures(json record) {
  for (json& entry : record.at("sizes")) {
    const TimedSize size = read_timed_size(entry);
    json timings = json::array();
    for (json& timing : entry.at("timings")) {
      if (timing.at("seconds").empty()) continue;
      add_figures(timing, *size.figures(text_at(timing, "role")));
      timings.push_back(timing);
    }
    entry["timings"] = timings;
  }
  return record;
}

json fault_record(const BenchResult& result) {
  return {{"name", result.exercise},
          {"not_timed", "fault"},
          {"message", result.fault},
          {"contenders", json::array()},
          {"sizes", json::array()}};
}

}  // namespace

std::optional<BenchResult> read_bench_result(const std::string& text) {
  try {
    const json document = json::parse(text);
    const json& entry = document.at("exercises").at(0);
    BenchResult result{.exercise = text_at(entry, "name"),
                       .job = text_at(entry, "job"),
                       .not_timed = text_at(entry, "not_timed"),
                       .counted_case = text_at(entry, "counted_case"),
                       .json = text};
    if (const json& gpu = document.at("gpu"); !gpu.is_null()) {
      result.gpu = {text_at(gpu, "name"), text_at(gpu, "architecture"), text_at(gpu, "timer"),
                    gpu.at("memory_bytes").get<std::uint64_t>()};
    }
    for (const json& each : entry.at("contenders")) {
      result.contenders.push_back(read_contender(each));
    }
    for (const json& each : entry.at("sizes")) result.sizes.push_back(read_timed_size(each));
    if (result.contenders.empty()) return std::nullopt;
    return result;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

std::string bench_results_json(const std::vector<BenchResult>& results) {
  json out = {{"format", support::output_format}, {"gpu", nullptr}, {"exercises", json::array()}};
  for (const BenchResult& result : results) {
    if (!result.fault.empty()) {
      out["exercises"].push_back(fault_record(result));
      continue;
    }
    const json document = json::parse(result.json);
    out["exercises"].push_back(with_figures(document.at("exercises").at(0)));
    if (!result.step.empty()) out["exercises"].back()["step"] = result.step;
    if (result.gpu) out["gpu"] = document.at("gpu");
  }
  return support::json_text(out);
}

}  // namespace cli
