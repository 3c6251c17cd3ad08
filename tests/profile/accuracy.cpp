// Compares estimates with the times in measured/CARD.tsv, and fails if they are further off than
// the model may be. With no subjects named, it takes all, and for the H100 draws docs/profile.svg.
//
//   profile_accuracy CARD [SUBJECT ...]
//
// A row has a program in kernels/, a kernel, microseconds, registers and warp instructions. Or else
// it has an exercise, a size, and the median time of `bench --solution` in microseconds.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "process/process.hpp"
#include "profile/plot.hpp"
#include "support/files.hpp"

namespace {

struct Row {
  std::string subject;
  std::string name;
  double measured = 0;
  int registers = 0;  ///< 0 for an exercise.
  double instructions = 0;
  double estimated = 0;

  [[nodiscard]] double error() const { return std::abs(estimated / measured - 1); }
};

std::vector<Row> rows_for(const std::string& card, const std::set<std::string>& subjects) {
  std::vector<Row> rows;
  const std::string table =
      support::read_needed_file(SOURCE_FOLDER "/tests/profile/measured/" + card + ".tsv");
  for (const std::string& line : support::split_lines(table)) {
    std::vector<std::string> cells = support::split_at(line, "\t");
    if (line.starts_with('#') || !(subjects.empty() || subjects.contains(cells[0]))) continue;
    cells.resize(5, "0");
    rows.push_back(
        {cells[0], cells[1], std::stod(cells[2]), std::stoi(cells[3]), std::stod(cells[4])});
  }
  return rows;
}

nlohmann::json profile_of(const Row& row, const std::string& card) {
  process::Command command{
      {std::string(BUILD_FOLDER) + "/workbook", "profile", "--gpu", card, "--json"},
      {{"WORKBOOK_CMAKE", "true"}}};
  command.words.push_back(row.registers != 0 ? SOURCE_FOLDER "/tests/profile/kernels/" + row.subject
                                             : row.subject);
  if (row.registers == 0) command.words.emplace_back("--solution");
  command.keeps_errors_apart = true;
  const process::Captured run = process::run_captured(command);
  if (!run.succeeded()) throw std::runtime_error(row.subject + ": " + run.err);
  return nlohmann::json::parse(run.out);
}

/// False if its registers differ from the card's.
bool estimate(Row& row, const nlohmann::json& profile) {
  const bool is_kernel = row.registers != 0;
  for (const nlohmann::json& entry : profile.at(is_kernel ? "launches" : "runs")) {
    if (entry.at(is_kernel ? "kernel" : "size") != row.name) continue;
    row.estimated = entry.at("microseconds");
    fmt::print("{:<24}{:<32}{:>10.1f} us {:>+5.0f}%", row.subject, row.name, row.measured,
               100 * (row.estimated / row.measured - 1));
    if (is_kernel)
      fmt::print(", instructions x {:.2f}",
                 entry.at("instructions").get<double>() / row.instructions);
    fmt::print("\n");
    return !is_kernel || entry.at("registers") == row.registers;
  }
  throw std::runtime_error(row.name + " has no estimate");
}

bool are_close_enough(std::vector<Row> rows, const char* title) {
  if (rows.empty()) return true;
  int pairs = 0;
  int in_order = 0;
  for (const Row& fast : rows) {
    for (const Row& slow : rows) {
      if (fast.subject != slow.subject || slow.measured < 1.25 * fast.measured) continue;
      ++pairs;
      in_order += fast.estimated < slow.estimated ? 1 : 0;
    }
  }
  std::ranges::sort(rows, {}, &Row::error);
  const double median = rows[rows.size() / 2].error();
  const double ninth_decile = rows[rows.size() * 9 / 10].error();
  fmt::print(
      "{} {}: median error {:.1f}%, ninth decile {:.1f}%, worst {:.0f}%, {} of {} pairs in order\n",
      rows.size(), title, 100 * median, 100 * ninth_decile, 100 * rows.back().error(), in_order,
      pairs);
  return median <= 0.15 && ninth_decile <= 0.5 && in_order >= 0.95 * pairs;
}

std::string picture_of(const std::vector<Row>& rows) {
  constexpr int decades = 5;
  const auto place = [](double microseconds) { return (std::log10(microseconds) - 1) / decades; };
  cli::Plot plot(440, 440);
  const std::array<const char*, decades + 1> ticks{"10 us", "100 us", "1 ms",
                                                   "10 ms", "100 ms", "1 s"};
  for (int tick = 0; tick <= decades; ++tick) {
    plot.add_x_tick(1.0 * tick / decades, ticks[tick]);
    plot.add_y_tick(1.0 * tick / decades, ticks[tick]);
  }
  plot.add_line("limit", {{0, 0}, {1, 1}});
  for (const Row& row : rows)
    plot.add_dot(place(row.measured), place(row.estimated),
                 row.registers != 0 ? "kernel" : "solution", 3);
  plot.add_text(0.03, 0.96, "start", "estimated");
  for (const auto& [kind, height] : {std::pair("kernel", 0.14), {"solution", 0.08}}) {
    plot.add_dot(0.78, height, kind, 4);
    plot.add_text(0.78, height, "start", kind, 10, 4);
  }
  return plot.finished(
             "Estimated against measured times", "measured",
             "<style>text { font: 13px sans-serif; fill: #222 } polyline { fill: none; stroke: "
             "#ddd } .limit { stroke: #888 } "
             R"(.kernel { fill: #3b82c4 } .solution { fill: #d9822b }</style><rect width="100%" height="100%" fill="white"/>)") +
         '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const std::string card = argc > 1 ? argv[1] : "h100";
  const std::set<std::string> subjects(argv + std::min(argc, 2), argv + argc);
  std::vector<Row> rows = rows_for(card, subjects);
  bool holds = !rows.empty();
  std::map<std::string, nlohmann::json> profiles;
  std::array<std::vector<Row>, 2> groups;
  for (Row& row : rows) {
    if (!profiles.contains(row.subject)) profiles[row.subject] = profile_of(row, card);
    if (!estimate(row, profiles[row.subject])) {
      fmt::print("  Its registers differ. The table was recorded with CUDA 13.0.\n");
    }
    groups[row.registers != 0 ? 0 : 1].push_back(row);
  }
  holds &= are_close_enough(groups[0], "kernels");
  holds &= are_close_enough(groups[1], "solutions");
  holds &= are_close_enough(rows, "in all");
  if (subjects.empty() && card == "h100")
    support::write_file(SOURCE_FOLDER "/docs/profile.svg", picture_of(rows));
  return holds ? 0 : 1;
}
