#include "bench/bench_json.hpp"

#include <nlohmann/json.hpp>

#include "support/json_text.hpp"

namespace cli {
namespace {

using nlohmann::json;

constexpr int bench_format = 1;

std::string text_at(const json& object, const char* key) {
  return object.contains(key) ? object.at(key).get<std::string>() : "";
}

Contender read_contender(const json& entry) {
  Contender contender{text_at(entry, "role"),
                      text_at(entry, "name"),
                      text_at(entry, "status"),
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

json written_contender(const Contender& contender) {
  json out = {{"role", contender.role},
              {"name", contender.name},
              {"status", contender.status},
              {"message", contender.message}};
  for (const auto& [name, count] : contender.counts) out["counts"][name] = count;
  return out;
}

json written_timing(const Timing& timing, const Figures& figures) {
  const std::string unit = timing.in_flops ? "flops" : "bytes";
  json out = {{"role", timing.role},
              {unit, static_cast<std::uint64_t>(timing.work)},
              {unit + "_per_second", figures.rate},
              {"median_seconds", figures.seconds.median},
              {"lower_quartile_seconds", figures.seconds.lower_quartile},
              {"upper_quartile_seconds", figures.seconds.upper_quartile},
              {"spread", figures.seconds.spread()},
              {"seconds", timing.seconds}};
  if (figures.share_of_library) out["share_of_library"] = *figures.share_of_library;
  if (figures.share_of_copy) out["share_of_copy"] = *figures.share_of_copy;
  return out;
}

json written_result(const BenchResult& result) {
  json out = {{"name", result.exercise}, {"contenders", json::array()}, {"sizes", json::array()}};
  const auto add_if_any = [](json& object, const char* key, const std::string& text) {
    if (!text.empty()) object[key] = text;
  };
  add_if_any(out, "job", result.job);
  add_if_any(out, "not_timed", result.fault.empty() ? result.not_timed : "fault");
  add_if_any(out, "message", result.fault);
  add_if_any(out, "counted_case", result.counted_case);
  for (const Contender& each : result.contenders) {
    out["contenders"].push_back(written_contender(each));
  }
  for (const TimedSize& size : result.sizes) {
    json entry = {{"size", size.label}, {"timings", json::array()}};
    add_if_any(entry, "shrunk_from", size.shrunk_from);
    for (const Timing& timing : size.timings) {
      entry["timings"].push_back(written_timing(timing, *size.figures(timing.role)));
    }
    out["sizes"].push_back(entry);
  }
  return out;
}

}  // namespace

std::optional<BenchResult> read_bench_result(const std::string& text) {
  try {
    const json document = json::parse(text);
    const json& entry = document.at("exercises").at(0);
    BenchResult result{.exercise = text_at(entry, "name"),
                       .job = text_at(entry, "job"),
                       .not_timed = text_at(entry, "not_timed"),
                       .counted_case = text_at(entry, "counted_case")};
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
  json out = {{"format", bench_format}, {"gpu", nullptr}, {"exercises", json::array()}};
  for (const BenchResult& result : results) {
    out["exercises"].push_back(written_result(result));
    if (!result.gpu) continue;
    out["gpu"] = {{"name", result.gpu->name},
                  {"architecture", result.gpu->architecture},
                  {"timer", result.gpu->timer},
                  {"memory_bytes", result.gpu->memory_bytes}};
  }
  return support::json_text(out);
}

}  // namespace cli
