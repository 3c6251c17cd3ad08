#include "watch/save_watcher.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace cli {

SaveWatcher::SaveWatcher(fs::path file)
    : file_(std::move(file)),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      version_(version_of(file_)) {
  inotify_add_watch(events_, file_.parent_path().c_str(), IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO);
}

SaveWatcher::~SaveWatcher() {
  if (events_ >= 0) close(events_);
}

void SaveWatcher::read_events() {
  std::array<char, 4096> bytes;
  for (ssize_t count = 0; (count = read(events_, bytes.data(), bytes.size())) > 0;) {
    for (const char* at = bytes.data(); at < bytes.data() + count;) {
      inotify_event event;
      std::memcpy(&event, at, sizeof event);
      if (event.len > 0 && file_.filename() == at + sizeof event) {
        being_written_ = (event.mask & IN_MODIFY) != 0;
      }
      at += sizeof event + event.len;
    }
  }
}

bool SaveWatcher::look(Clock::time_point now) {
  using namespace std::chrono_literals;
  if (now - looked_ < rest_) return false;
  const bool is_first = looked_ == Clock::time_point();
  const Clock::time_point start = Clock::now();
  FileVersion version = version_of(file_);
  // A slow network folder is not kept busy.
  rest_ = std::min<Clock::duration>(4 * (Clock::now() - start), 250ms);
  looked_ = now;
  const bool changed = version != version_;
  if (changed || is_first) changed_ = now;
  version_ = std::move(version);
  read_events();
  return changed;
}

bool SaveWatcher::is_settled() const {
  using namespace std::chrono_literals;
  const Clock::duration quiet = looked_ - changed_;
  if (being_written_) return quiet >= 3s;  // Some programs never close the file.
  // Many editors empty or remove the file before they write it.
  return quiet >= (version_.content.value_or("").empty() ? 500ms : 10ms);
}

}  // namespace cli
