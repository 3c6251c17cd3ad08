#include "process/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>

namespace process {

int usable_cores() {
  long most = 16;
  long quota = 0;  // Where there is none, the file says "max".
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && quota > 0 && period > 0)
    most = std::min(most, (quota + period - 1) / period);
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, static_cast<int>(most));
}

}  // namespace process
