#include "profile/profile_page.hpp"

#include <fmt/format.h>

#include <map>

#include "profile/advice.hpp"
#include "profile/charts.hpp"
#include "profile/metrics.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

using support::html_escaped;

constexpr const char* profile_style = R"(
:root { color-scheme: light dark; --faint: #8884; --blue: #3b82c4; --orange: #d9822b; --green: #3a9d6e; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h2, h3 { overflow-wrap: anywhere; margin: 2.5rem 0 0.5rem; }
h3 { border-top: 1px solid var(--faint); padding-top: 1rem; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 2rem; align-items: start; }
figure { margin: 1rem 0; }
.pair figure { max-width: 31rem; }
figcaption, caption { font-weight: 600; text-align: left; }
svg { width: 100%; font-size: 12px; fill: currentColor; }
polyline { fill: none; }
.grid { stroke: var(--faint); }
.limit { stroke: var(--blue); stroke-width: 2; }
circle { fill: var(--orange); }
.kernel { fill: var(--blue); background: var(--blue); }
.upload { fill: var(--orange); background: var(--orange); }
.download { fill: var(--green); background: var(--green); }
.copy { fill: gray; background: gray; }
.legend i { display: inline-block; width: 0.8em; height: 0.8em; margin: 0 0.3em 0 1em; }
table { border-collapse: collapse; margin: 1rem 0; width: 100%; font-variant-numeric: tabular-nums; }
td { padding: 0 0.6rem 0 0; }
.number { text-align: right; white-space: nowrap; }
.bar { width: 8rem; min-width: 4rem; }
.bar div { height: 0.8em; background: var(--orange); }
.source { overflow-x: auto; font-size: 13px; }
.code { font-family: ui-monospace, monospace; white-space: pre; width: 100%; }
)";

std::string prose(const std::string& text) {
  return text.empty() ? "" : "<p>" + html_escaped(text) + "</p>\n";
}

std::string bar_cells(const std::string& label, double share) {
  return fmt::format(
      R"(<td class="number">{}</td><td class="bar"><div style="width: {:.1f}%"></div></td>)", label,
      100 * share);
}

std::string table_of(const std::string& caption, const std::string& rows) {
  return rows.empty() ? ""
                      : fmt::format("<table><caption>{}</caption>\n{}</table>\n",
                                    html_escaped(caption), rows);
}

/// The lines that cost anything, with a few round each.
std::string source_html(const sim::Estimate& launch) {
  constexpr int context = 2;
  std::map<std::string, std::map<int, double>> files;
  for (const sim::LineCost& line : launch.lines) {
    std::map<int, double>& shares = files[line.where.file];
    for (int near = std::max(line.where.line - context, 1); near <= line.where.line + context;
         ++near)
      shares[near] += near == line.where.line ? share_of(line, launch) : 0;
  }
  std::string html;
  for (const auto& [file, shares] : files) {
    const std::vector<std::string> lines =
        support::split_lines(support::source_as_utf8(support::read_file(file).value_or("")));
    std::string rows;
    for (const auto& [number, share] : shares) {
      if (number > std::ssize(lines)) break;
      if (!rows.empty() && !shares.contains(number - 1))
        rows += "<tr><td></td><td></td><td>...</td></tr>\n";
      rows +=
          fmt::format(R"(<tr>{}<td class="number">{}</td><td class="code">{}</td></tr>)"
                      "\n",
                      bar_cells(share >= 0.005 ? fmt::format("{:.0f}%", 100 * share) : "", share),
                      number, html_escaped(lines[number - 1]));
    }
    html += table_of(
        fmt::format("Each line's share of the warps' {}, in {}",
                    launch.microseconds > 0 ? "time" : "instructions", support::shown_path(file)),
        rows);
  }
  return R"(<div class="source">)" + html + "</div>\n";
}

std::string launch_html(const ProfiledRun& run, std::size_t number, const sim::Card& card) {
  const sim::Estimate& launch = run.profile.estimates[number];
  std::string html = "<h3>" + html_escaped(shown_launch(launch)) + "</h3>\n";
  if (card.has_times()) {
    const Advice advice = advice_for(launch, run.profile.peaks);
    html += fmt::format(
        "<p><strong>An estimated {}</strong>{}. {} {} The lesson is "
        "<code>chapters/{}</code>.</p>\n",
        shown_time(launch.microseconds),
        run.launches_of(number) > 1
            ? fmt::format(" for each of {} launches", run.launches_of(number))
            : "",
        html_escaped(advice.bound), html_escaped(advice.remedy), advice.lesson);
  }
  for (const sim::Doubt doubt : launch.doubts) html += prose("Note: " + words_for(doubt));
  if (!launch.is_library) html += source_html(launch);
  std::string loads;
  for (const sim::Load& load : launch.loads)
    loads += fmt::format("<tr><td>{}</td>{}</tr>\n", load_title(load.name),
                         bar_cells(fmt::format("{:.0f}%", 100 * load.share), load.share));
  std::string metrics;
  for (const Metric& metric : metrics_of(launch, card))
    metrics += fmt::format(R"(<tr><td>{}</td><td class="number">{}</td></tr>)"
                           "\n",
                           metric.name, metric.value);
  return html + fmt::format(R"(<div class="pair">{}{}</div><div class="pair">{}{}</div>)"
                            "\n",
                            roofline_svg(launch, run.profile.peaks), occupancy_svg(launch),
                            table_of("As Nsight Compute names them", metrics),
                            table_of("How busy each part is", loads));
}

std::string times_html(const ProfiledRun& run, const std::vector<Attempt>& attempts) {
  if (run.size.empty() || run.microseconds == 0) return "";
  std::vector<std::pair<std::string, double>> times;
  times.reserve(attempts.size() + 2);
  for (const Attempt& attempt : attempts)
    times.emplace_back("Your attempt of " + attempt.time, attempt.microseconds);
  times.emplace_back("This file", run.microseconds);
  if (run.solution_microseconds > 0) times.emplace_back("The solution", run.solution_microseconds);
  const double longest =
      std::ranges::max(times, {}, [](const auto& time) { return time.second; }).second;
  std::string rows;
  for (const auto& [name, time] : times)
    rows += fmt::format("<tr><td>{}</td>{}</tr>\n", html_escaped(name),
                        bar_cells(shown_time(time), time / longest));
  return R"(<div class="pair">)" + table_of("Estimated time of a call", rows) + "<div></div></div>";
}

}  // namespace

std::string profile_page(const Profiled& profiled) {
  constexpr std::size_t most_launches = 24;
  const std::string title = html_escaped(fmt::format(
      "Profile of {} for the {}",
      profiled.exercise.empty() ? support::shown_path(profiled.file) : profiled.exercise,
      profiled.card->title));
  std::string body = prose(medal_note(profiled)) + prose(accuracy_note(*profiled.card));
  for (const ProfiledRun& run : profiled.runs) {
    if (!run.size.empty()) body += "<h2>At " + html_escaped(run.size) + "</h2>\n";
    body += times_html(
        run, &run == profiled.runs.data() ? profiled.earlier_attempts : std::vector<Attempt>());
    body += timeline_svg(run.profile);
    for (const std::size_t number : main_launches(run, most_launches))
      body += launch_html(run, number, *profiled.card);
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1>
{2}</body></html>
)",
                     title, profile_style, body);
}

}  // namespace cli
