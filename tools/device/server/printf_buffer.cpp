#include "server/printf_buffer.hpp"

#include <fmt/format.h>

#include <utility>

#include "checks/wording.hpp"

namespace sim {

void PrintfBuffer::on_printf(Warp& /*warp*/, unsigned /*lane*/, Site /*site*/,
                             std::size_t /*bytes*/) {
  has_been_used = true;
  // Dropping moves all the rest, so it is done seldom.
  if (device_.printed.size() / 2 > capacity) drop_oldest();
}

void PrintfBuffer::drop_oldest() {
  std::string& text = device_.printed;
  if (text.size() <= capacity) return;
  const std::size_t excess = text.size() - capacity;
  const std::size_t line_end = text.find('\n', excess - 1);
  text.erase(0, line_end < text.size() - 1 ? line_end + 1 : excess);
  if (std::exchange(has_overflowed_, true)) return;
  fmt::print(stderr,
             "note: a kernel printed more than its buffer's {}, so the oldest output was lost, as "
             "on a GPU. Print less, or raise cudaLimitPrintfFifoSize.\n",
             bytes_name(capacity));
}

}  // namespace sim
