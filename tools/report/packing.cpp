#include "report/packing.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace sim {
namespace {

class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  [[nodiscard]] bool has_more() const { return !is_damaged && at_ < end_; }

  std::uint64_t next(std::uint64_t limit = ~std::uint64_t{0}) {
    std::uint64_t number = 0;
    const auto [after, error] = std::from_chars(at_, end_, number);
    is_damaged = is_damaged || error != std::errc{} || after == end_ || number >= limit;
    if (is_damaged) return 0;
    at_ = after + 1;
    return number;
  }

  std::string_view next_bytes(std::size_t count) {
    is_damaged = is_damaged || std::cmp_greater(count, end_ - at_);
    return is_damaged ? std::string_view()
                      : std::string_view(std::exchange(at_, at_ + count), count);
  }

  [[nodiscard]] std::size_t bytes_left() const { return end_ - at_; }

  bool is_damaged = false;

 private:
  const char* at_;
  const char* end_;
};

// A text is its length and one, and then its bytes. 0 stands for the text before it again.
class RecordWriter {
 public:
  void number(std::uint64_t value) { (packed += std::to_string(value)) += ' '; }
  void length(const auto& items) { number(items.size()); }
  void text(const std::string& value) {
    if (value == last_) return number(0);
    last_ = value;
    number(value.size() + 1);
    std::ranges::replace_copy(value, std::back_inserter(packed), '\n', ' ');
  }

  std::string packed;

 private:
  std::string_view last_;
};

class RecordReader : public NumberReader {
 public:
  using NumberReader::NumberReader;

  template <class Number>
  void number(Number& value) {
    value = static_cast<Number>(next());
  }
  void length(auto& items) { items.resize(next(bytes_left())); }
  void text(std::string& value) {
    if (const std::uint64_t size = next(); size > 0) last_ = next_bytes(size - 1);
    value = last_;
  }

 private:
  std::string_view last_;
};

/// The one list of fields, which serves both directions.
template <class Coder, class AnyLaunch>
void code_launch(Coder& coder, AnyLaunch& launch) {
  const auto place = [&](auto& where) {
    coder.text(where.file);
    coder.number(where.line);
  };
  const auto counts = [&](auto& counters) {
    for (const CounterField& field : counter_fields()) coder.number(counters.*field.member);
  };
  coder.text(launch.kernel);
  place(launch.where);
  coder.number(launch.library);
  coder.number(launch.blocks_must_coexist);
  for (auto* sides : {&launch.grid, &launch.block, &launch.cluster}) {
    for (auto& side : *sides) coder.number(side);
  }
  counts(launch.totals);
  coder.length(launch.lines);
  for (auto& line : launch.lines) {
    place(line.where);
    counts(line.counters);
  }
  for (auto* count :
       {&launch.registers, &launch.local_bytes, &launch.shared_bytes, &launch.resident_blocks,
        &launch.warp_slots, &launch.multiprocessors, &launch.instructions, &launch.idle_lanes,
        &launch.loading_threads, &launch.storing_threads, &launch.printed_bytes}) {
    coder.number(*count);
  }
  for (auto* peak : {&launch.global_load_bytes, &launch.global_store_bytes,
                     &launch.shared_load_bytes, &launch.printf_calls}) {
    coder.number(peak->value);
    place(peak->where);
  }
}

template <class Coder, class AnyBuffer>
void code_buffer(Coder& coder, AnyBuffer& buffer) {
  coder.text(buffer.name);
  coder.text(buffer.kept_name);
  coder.text(buffer.kept_read_at.file);
  coder.number(buffer.kept_read_at.line);
  coder.number(buffer.is_constant);
  coder.number(buffer.is_host_visible);
  for (auto* count :
       {&buffer.address, &buffer.bytes, &buffer.kernel_read_bytes, &buffer.kernel_written_bytes,
        &buffer.downloaded_bytes, &buffer.delivered_bytes}) {
    coder.number(*count);
  }
}

}  // namespace

std::string pack_buffer(const BufferUse& buffer) {
  RecordWriter writer;
  code_buffer(writer, buffer);
  return std::move(writer.packed);
}

std::optional<BufferUse> unpack_buffer(std::string_view text) {
  RecordReader reader(text);
  BufferUse buffer;
  code_buffer(reader, buffer);
  return reader.is_damaged ? std::nullopt : std::optional(std::move(buffer));
}

std::string pack_launch(const Launch& launch) {
  RecordWriter writer;
  code_launch(writer, launch);
  return std::move(writer.packed);
}

std::optional<Launch> unpack_launch(std::string_view text) {
  RecordReader reader(text);
  Launch launch;
  code_launch(reader, launch);
  return reader.is_damaged ? std::nullopt : std::optional(std::move(launch));
}

PackedSteps pack_steps(const std::vector<Step>& steps) {
  PackedSteps packed;
  const auto put = [&](std::uint64_t number) { (packed.numbers += std::to_string(number)) += ' '; };
  for (const Step& step : steps) {
    const auto line = std::ranges::find(packed.lines, step.where) - packed.lines.begin();
    if (line == std::ssize(packed.lines)) packed.lines.push_back(step.where);
    put(static_cast<std::uint64_t>(step.kind));
    put(line);
    put(step.stream);
    put(step.amount);
    put(step.address);
    put(step.is_pinned ? 1 : 0);
    put(step.is_in_graph ? 1 : 0);
    put(step.is_callers ? 1 : 0);
    put(step.after.size());
    for (const std::uint32_t earlier : step.after) put(earlier);
    if (step.kind != Step::Kind::elapsed_time) continue;
    put(step.start);
    put(step.stop);
    put(std::bit_cast<std::uint32_t>(step.milliseconds));
  }
  return packed;
}

std::vector<Step> unpack_steps(const PackedSteps& packed) {
  std::vector<Step> steps;
  NumberReader reader(packed.numbers);
  while (reader.has_more() && !packed.lines.empty()) {
    const std::size_t index = steps.size();
    Step& step = steps.emplace_back();
    step.kind = static_cast<Step::Kind>(reader.next());
    step.where = packed.lines[reader.next(packed.lines.size())];
    step.stream = reader.next();
    step.amount = reader.next();
    step.address = reader.next();
    step.is_pinned = reader.next() != 0;
    step.is_in_graph = reader.next() != 0;
    step.is_callers = reader.next() != 0;
    step.after.resize(reader.next(index + 1));
    for (std::uint32_t& earlier : step.after) earlier = reader.next(index);
    if (step.kind != Step::Kind::elapsed_time) continue;
    step.start = reader.next(index);
    step.stop = reader.next(index);
    step.milliseconds = std::bit_cast<float>(static_cast<std::uint32_t>(reader.next()));
  }
  if (reader.is_damaged) steps.clear();
  return steps;
}

}  // namespace sim
