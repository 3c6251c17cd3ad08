#include "profile/charts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "profile/metrics.hpp"
#include "profile/plot.hpp"

namespace cli {
namespace {

std::string figure_of(Plot& plot, const std::string& title, const std::string& x_title) {
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", title,
                     plot.finished(title, x_title));
}

const char* span_kind(const sim::Span& span) {
  switch (span.kind) {
    case sim::Step::Kind::kernel: return "kernel";
    case sim::Step::Kind::upload: return "upload";
    case sim::Step::Kind::download: return "download";
    default: return "copy";
  }
}

}  // namespace

std::string roofline_svg(const sim::Estimate& launch, const sim::Peaks& peaks) {
  const double flops = launch.flops + launch.tensor_flops;
  const double bytes = launch.dram_read_bytes + launch.dram_written_bytes;
  if (flops == 0 || bytes == 0) return "";
  // From 0.01 to 10,000 FLOPs a byte, and from 1 GFLOP/s to 1 PFLOP/s.
  constexpr int decades = 6;
  const auto x = [](double intensity) { return (std::log10(intensity) + 2) / decades; };
  const auto y = [](double rate) { return (std::log10(rate) - 9) / decades; };
  Plot plot(380, 220);
  for (int decade = 0; decade <= decades; ++decade) {
    plot.add_x_tick(1.0 * decade / decades, fmt::format("{:g}", std::pow(10, decade - 2)));
    plot.add_y_tick(1.0 * decade / decades, shown_count(std::pow(10, decade + 9)));
  }
  const auto add_roof = [&](double peak, const char* name) {
    plot.add_line("limit", {{0, y(0.01 * peaks.bytes_per_second)},
                            {x(peak / peaks.bytes_per_second), y(peak)},
                            {1, y(peak)}});
    plot.add_text(1, y(peak), "end", name, -4, peak == peaks.flops ? -5 : 14);
  };
  add_roof(peaks.flops, "floats");
  if (launch.tensor_flops > 0) add_roof(peaks.tensor_flops, "tensor cores");
  plot.add_named_dot(x(flops / bytes), y(flops / launch.microseconds * 1e6), "this launch");
  return figure_of(plot, "Roofline, in FLOP/s", "FLOPs for each byte of DRAM");
}

std::string occupancy_svg(const sim::Estimate& launch) {
  constexpr double most_warps = 32;
  Plot plot(380, 220);
  for (int quarter = 0; quarter <= 4; ++quarter) {
    plot.add_x_tick(quarter / 4.0, std::to_string(256 * quarter));
    plot.add_y_tick(quarter / 4.0, fmt::format("{}%", 25 * quarter));
  }
  std::vector<std::pair<double, double>> points;
  points.reserve(launch.occupancy_by_warps.size());
  for (const double occupancy : launch.occupancy_by_warps)
    points.emplace_back(static_cast<double>(points.size() + 1) / most_warps, occupancy);
  plot.add_line("limit", points);
  plot.add_named_dot(
      std::ceil(launch.block[0] * launch.block[1] * launch.block[2] / 32.0) / most_warps,
      launch.occupancy, "this launch");
  return figure_of(plot, "Theoretical occupancy, by block size",
                   "threads in a block, with the same registers and shared memory");
}

std::string timeline_svg(const sim::Profile& profile) {
  constexpr std::size_t most_spans = 2000;
  constexpr std::size_t most_streams = 16;
  std::vector<sim::Span> spans;
  std::map<std::uint32_t, std::size_t> rows;
  for (const sim::Span& span : profile.spans) {
    if (spans.size() == most_spans || (rows.size() == most_streams && !rows.contains(span.stream)))
      break;
    rows.try_emplace(span.stream, rows.size());
    spans.push_back(span);
  }
  if (spans.empty() || spans[0].end == 0) return "";
  const double start = std::ranges::min(spans, {}, &sim::Span::start).start;
  const double length = std::ranges::max(spans, {}, &sim::Span::end).end - start;
  const auto count = static_cast<double>(rows.size());
  Plot plot(880, 28 * count);
  const auto y = [&](std::uint32_t stream) {
    return 1 - (static_cast<double>(rows[stream]) + 0.5) / count;
  };
  for (int quarter = 0; quarter <= 4; ++quarter)
    plot.add_x_tick(quarter / 4.0, quarter == 0 ? "0" : shown_time(length * quarter / 4));
  for (const auto& [stream, row] : rows)
    plot.add_y_tick(y(stream), stream == 0 ? "default" : fmt::format("stream {}", stream));
  for (const sim::Span& span : spans) {
    const std::string what =
        span.kind == sim::Step::Kind::kernel
            ? shown_launch(profile.estimates.at(span.estimate))
            : fmt::format("{} of {}B",
                          span.kind == sim::Step::Kind::fill ? "fill" : span_kind(span),
                          shown_count(static_cast<double>(span.bytes)));
    plot.add_bar(span_kind(span), (span.start - start) / length, (span.end - start) / length,
                 y(span.stream), what + ": " + shown_time(span.end - span.start));
  }
  return figure_of(plot,
                   spans.size() < profile.spans.size() ? "The start of the estimated timeline"
                                                       : "Estimated timeline",
                   "Point at a bar to see what it is.") +
         R"(<p class="legend"><i class="kernel"></i>kernel <i class="upload"></i>upload <i class="download"></i>download <i class="copy"></i>copy or fill on the card</p>)";
}

}  // namespace cli
