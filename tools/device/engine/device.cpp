#include "engine/device.hpp"

namespace sim {

void Device::show_printed() {
  if (printed.empty()) return;
  host.print(printed);
  printed.clear();
}

}  // namespace sim
