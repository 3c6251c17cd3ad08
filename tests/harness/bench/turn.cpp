#include "harness/bench/turn.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace harness {

// By delegating, so that the destructor runs if the wait is interrupted.
Turn::Turn(const std::filesystem::path& file)
    : Turn(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  constexpr int pause_microseconds = 20'000;
  if (descriptor_ < 0) throw support::cannot_write(file);
  while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    support::stop_if_interrupted();
    usleep(pause_microseconds);
  }
}

Turn::~Turn() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace harness
