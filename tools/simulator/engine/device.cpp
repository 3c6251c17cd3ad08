#include "engine/device.hpp"

#include <cstdio>

namespace sim {

void Device::show_printed() {
  if (printed.empty()) return;
  std::fwrite(printed.data(), 1, printed.size(), stdout);
  std::fflush(stdout);
  printed.clear();
}

}  // namespace sim
