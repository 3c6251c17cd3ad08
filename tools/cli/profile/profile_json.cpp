#include "profile/profile_json.hpp"

#include <cmath>

#include "profile/advice.hpp"
#include "profile/medal_json.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"

namespace cli {
namespace {

nlohmann::json launch_json(const ProfiledRun& run, std::size_t number, const sim::Card& card) {
  const sim::Estimate& launch = run.profile.estimates[number];
  const auto whole = [](double count) { return std::llround(count); };
  nlohmann::json record = {{"kernel", launch.kernel},
                           {"file", support::shown_path(launch.where.file)},
                           {"line", launch.where.line},
                           {"grid", launch.grid},
                           {"block", launch.block},
                           {"launches", run.launches_of(number)},
                           {"sampled_blocks", launch.sampled_blocks},
                           {"registers", launch.registers},
                           {"local_bytes", launch.local_bytes},
                           {"shared_bytes", launch.shared_bytes},
                           {"occupancy", launch.occupancy},
                           {"occupancy_limit", launch.occupancy_limit},
                           {"resident_blocks", launch.resident_blocks},
                           {"waves", launch.waves},
                           {"active_lanes", launch.active_lanes},
                           {"instructions", whole(launch.instructions)},
                           {"flops", whole(launch.flops + launch.tensor_flops)},
                           {"global_sectors", whole(launch.global_sectors)},
                           {"bank_conflicts", whole(launch.bank_conflicts)},
                           {"microseconds", nullptr},
                           {"bound", nullptr},
                           {"doubts", nlohmann::json::array()},
                           {"lines", nlohmann::json::array()}};
  if (!run.size.empty()) record["size"] = run.size;
  for (const sim::Doubt doubt : launch.doubts) record["doubts"].push_back(words_for(doubt));
  for (const sim::LineCost& line : launch.lines) {
    record["lines"].push_back({{"file", support::shown_path(line.where.file)},
                               {"line", line.where.line},
                               {"instructions", whole(line.instructions)}});
    if (card.has_times()) record["lines"].back()["time_share"] = line.time_share;
  }
  if (!card.has_times()) return record;
  const Advice advice = advice_for(launch, run.profile.peaks);
  record.update({{"microseconds", launch.microseconds},
                 {"bound", launch.bound},
                 {"advice", advice.remedy},
                 {"lesson", advice.lesson},
                 {"achieved_occupancy", launch.achieved_occupancy},
                 {"dram_read_bytes", whole(launch.dram_read_bytes)},
                 {"dram_written_bytes", whole(launch.dram_written_bytes)},
                 {"l1_hit_rate", launch.l1_hit_rate},
                 {"l2_hit_rate", launch.l2_hit_rate}});
  for (const sim::Load& load : launch.loads) record["busy"][load.name] = load.share;
  return record;
}

}  // namespace

std::string profile_json(const Profiled& profiled) {
  const sim::Card& card = *profiled.card;
  const auto known = [](double value) { return value > 0 ? nlohmann::json(value) : nullptr; };
  nlohmann::json document = {{"format", support::output_format},
                             {"gpu", card.name},
                             {"is_estimate", true},
                             {"median_error", known(card.median_error_percent / 100.0)},
                             {"file", support::shown_path(profiled.file)},
                             {"launches", nlohmann::json::array()},
                             {"runs", nlohmann::json::array()}};
  for (const ProfiledRun& run : profiled.runs) {
    for (std::size_t number = 0; number < run.profile.estimates.size(); ++number)
      document["launches"].push_back(launch_json(run, number, card));
    document["runs"].push_back({{"size", run.size},
                                {"microseconds", known(run.microseconds)},
                                {"solution_microseconds", known(run.solution_microseconds)},
                                {"has_run_whole", run.has_run_whole()}});
  }
  if (!profiled.exercise.empty()) {
    document["exercise"] = profiled.exercise;
    document["medal"] = medal_json(profiled.medal);
  }
  return support::json_text(document);
}

}  // namespace cli
