#include "report/stream.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "report/estimate.hpp"
#include "report/packing.hpp"
#include "report/source_line_json.hpp"

namespace sim {

using nlohmann::json;

// NOLINTBEGIN(misc-use-internal-linkage): the JSON library finds these by argument lookup.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, title, where, message, cause, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Writer, where, thread, launch, block, is_atomic,
                                   follows_another_block, flaw, flaw_at)
// NOLINTEND(misc-use-internal-linkage)

namespace {

constexpr char launch_mark = 'L';
constexpr char buffer_mark = 'B';
constexpr std::string_view device_memory_start = R"({"device_mb":)";

std::string line_of(const json& record) {
  // File names and assertion texts need not be UTF-8.
  return record.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

void add_record(const json& record, Report& report, std::map<std::size_t, Finding>& findings) {
  if (record.contains("finding")) {
    auto finding = record.at("finding").get<Finding>();
    if (record.contains("other")) finding.other = record.at("other").get<SourceLine>();
    findings[record.at("id").get<std::size_t>()] = std::move(finding);
  } else if (record.contains("writer")) {
    report.writers.push_back(record.at("writer").get<Writer>());
  } else if (record.contains("steps")) {
    report.steps = unpack_steps(
        {record.at("lines").get<std::vector<SourceLine>>(), record.at("steps").get<std::string>()});
  }
}

}  // namespace

std::string encode_finding(std::size_t id, const Finding& finding) {
  json record;
  record["id"] = id;
  record["finding"] = finding;
  if (finding.other) record["other"] = *finding.other;
  return line_of(record);
}

std::string encode_launch(const Launch& launch) { return launch_mark + pack_launch(launch) + '\n'; }

std::string encode_buffer(const BufferUse& buffer) {
  return buffer_mark + pack_buffer(buffer) + '\n';
}

std::string encode_writer(const Writer& writer) {
  json record;
  record["writer"] = writer;
  return line_of(record);
}

std::string encode_steps(const std::vector<Step>& steps) {
  PackedSteps packed = pack_steps(steps);
  json record;
  record["lines"] = packed.lines;
  record["steps"] = std::move(packed.numbers);
  return line_of(record);
}

std::string encode_device_memory(std::uint64_t megabytes) {
  return std::string(device_memory_start) + std::to_string(megabytes) + "}\n";
}

std::uint64_t device_memory_in(std::string_view stream) {
  std::uint64_t megabytes = 0;
  if (const std::size_t at = stream.rfind(device_memory_start); at != std::string_view::npos) {
    std::from_chars(stream.data() + at + device_memory_start.size(), stream.data() + stream.size(),
                    megabytes);
  }
  return megabytes;
}

Report decode_report(std::string_view stream) {
  Report report;
  std::map<std::size_t, Finding> findings;
  while (!stream.empty()) {
    const std::string_view line = stream.substr(0, stream.find('\n'));
    stream.remove_prefix(std::min(line.size() + 1, stream.size()));
    if (line.starts_with(profile_mark)) continue;
    if (line.starts_with(launch_mark)) {
      if (auto launch = unpack_launch(line.substr(1)))
        report.launches.push_back(std::move(*launch));
      continue;
    }
    if (line.starts_with(buffer_mark)) {
      if (auto buffer = unpack_buffer(line.substr(1))) report.buffers.push_back(std::move(*buffer));
      continue;
    }
    try {
      add_record(json::parse(line), report, findings);
    } catch (const json::exception&) {
      continue;  // The program under test was killed mid-line, or wrote to the stream itself.
    }
  }
  for (auto& [id, finding] : findings) report.findings.push_back(std::move(finding));
  return report;
}

}  // namespace sim
