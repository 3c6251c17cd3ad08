#include "checks/trace/recording.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

std::string traced_name(std::string_view name) {
  constexpr std::size_t longest = 160;  // Libraries' kernels have names of many lines.
  std::string text = "\"";
  for (const char letter : name.substr(0, longest)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return text + (name.size() > longest ? "...\"" : "\"");
}

template <class Numbers>
std::string traced_list(const Numbers& numbers) {
  std::string text;
  for (const auto number : numbers) text += (text.empty() ? "" : ",") + std::to_string(number);
  return '[' + text + ']';
}

const char* traced_space(Space space) {
  if (space == Space::global) return "global";
  if (space == Space::shared) return "shared";
  return space == Space::local ? "local" : "constant";
}

std::string offset_runs(const TracedPart& part) {
  std::array<std::int64_t, warp_size> offsets{};
  unsigned count = 0;
  for (const unsigned lane : EachLane{part.lanes}) offsets[count++] = part.offsets[lane];
  std::string text;
  for (unsigned first = 0, end = 0; first < count; first = end) {
    const std::int64_t stride = first + 1 < count ? offsets[first + 1] - offsets[first] : 0;
    end = first + 1;
    while (end < count && offsets[end] - offsets[end - 1] == stride) ++end;
    text += fmt::format(",{},{},{}", offsets[first], stride, end - first);
  }
  return text;
}

}  // namespace

Recording::Recording(CheckContext context, const char* file)
    : context_(context),
      file_(open(file, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0600)) {}

Recording::~Recording() {
  flush();
  if (is_open()) close(file_);
}

int Recording::number_of(const Allocation& allocation) {
  const auto [entry, is_new] = allocations_.try_emplace(&allocation);
  if (!is_new) return entry->second;
  const bool is_given = !is_variable(allocation.origin) && !allocation.label.name.empty();
  ArrayLabel label = allocation.label;
  label.name = words_for(context_, allocation).name();
  std::erase(label.name, '`');
  return entry->second = add_array(fmt::format(R"("isGiven":{},"start":0,"kernel":"")", is_given),
                                   label, allocation.space, allocation.bytes);
}

int Recording::number_of(const Grid& grid, const ArrayLabel& label, Space space,
                         std::uint64_t start, std::uint64_t bytes) {
  const auto [entry, is_new] = variables_.try_emplace({grid.kernel, label.name, start, bytes});
  if (!is_new) return entry->second;
  return entry->second = add_array(fmt::format(R"("isGiven":false,"start":{},"kernel":{})", start,
                                               traced_name(grid.kernel->name)),
                                   label, space, bytes);
}

int Recording::add_array(const std::string& fields, const ArrayLabel& label, Space space,
                         std::uint64_t bytes) {
  add_line(fmt::format(R"(["array",{},{{"name":{},"space":"{}","bytes":{},"elements":{},)"
                       R"("elementBytes":{},"sides":{},{}}}])",
                       arrays_, traced_name(label.name), traced_space(space), bytes,
                       traced_name(label.elements), label.element_bytes, traced_list(label.sides),
                       fields));
  return arrays_++;
}

void Recording::add_launch(const Grid& grid) {
  add_line(fmt::format(R"(["launch",{},{},{}])", traced_name(grid.kernel->name),
                       traced_list(grid.blocks), traced_list(grid.threads)));
}

void Recording::add_block(std::uint64_t index) { add_line(fmt::format(R"(["block",{}])", index)); }

void Recording::add_barrier(Site site) {
  add_site(site);
  add_line(fmt::format(R"(["barrier",{}])", site));
}

void Recording::add_cut(unsigned warp) { add_line(fmt::format(R"(["cut",{}])", warp)); }

void Recording::add_part(const TracedPart& part) {
  add_site(part.site);
  add_line(fmt::format("[{},{},{},{},{:d},{},{:d},{},{},{}{}]", static_cast<int>(part.action),
                       part.warp, part.site, part.bytes, part.continues, part.array,
                       part.is_refused, static_cast<std::int32_t>(part.lanes), part.cost,
                       part.detail, part.array == no_traced_array ? "" : offset_runs(part)));
}

void Recording::add_site(Site site) {
  if (!sites_.insert(site).second) return;
  const SourceLine& where = context_.device.sites[site];
  add_line(fmt::format(R"(["site",{},{},{}])", site,
                       traced_name(where.file.substr(where.file.rfind('/') + 1)), where.line));
}

void Recording::add_line(const std::string& line) {
  if (!is_open()) return;
  pending_ += line + '\n';
  size_ += line.size() + 1;
  if (size_ > capacity) give_up();
}

void Recording::give_up() {
  if (!is_open()) return;
  pending_ += "[\"full\"]\n";
  flush();
  close(file_);
  file_ = -1;
}

void Recording::flush() {
  if (is_open() && !write_all(file_, pending_)) context_.findings.give_up("the trace");
  pending_.clear();
}

}  // namespace sim
