#include "process/report_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "report/stream.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace process {

ReportFile::ReportFile() : descriptor_(memfd_create("workbook-report", MFD_CLOEXEC)) {
  // Or else the user's other processes could open it through our folder in /proc.
  prctl(PR_SET_DUMPABLE, 0);
  const std::string_view start = sim::report_start;
  if (descriptor_ < 0 || fcntl(descriptor_, F_SETFL, O_APPEND) != 0 ||
      write(descriptor_, start.data(), start.size()) != std::ssize(start)) {
    throw support::cannot_write("the simulator's report");
  }
}

ReportFile::~ReportFile() { close(descriptor_); }

std::string ReportFile::text() const {
  struct stat status{};
  fstat(descriptor_, &status);
  std::string bytes(status.st_size, '\0');
  bytes.resize(std::max<ssize_t>(pread(descriptor_, bytes.data(), bytes.size(), 0), 0));
  return bytes;
}

std::string ReportFile::take() {
  std::string bytes = text();
  if (!bytes.starts_with(sim::report_start) ||
      ftruncate(descriptor_, sim::report_start.size()) != 0) {
    throw support::Error(
        "the simulator could not write its report, so nothing is known of the program. Free some "
        "memory, or raise `ulimit -f`, and try again.");
  }
  return bytes;
}

}  // namespace process
