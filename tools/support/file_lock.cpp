#include "support/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "support/interrupt.hpp"

namespace support {

FileLock::FileLock(const fs::path& path, const std::function<void()>& on_wait)
    : file_{open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)} {
  if (file_.number < 0) throw cannot_write(path);
  // Any other failure means a file system without locks, where going on beats refusing to work.
  for (bool first = true; flock(file_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       first = false) {
    if (first && on_wait) on_wait();
    stop_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

FileLock::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

}  // namespace support
