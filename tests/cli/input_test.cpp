#include <doctest/doctest.h>

#include <fstream>

#include "support/temp_folder.hpp"
#include "watch/keys.hpp"
#include "watch/save_watcher.hpp"

using namespace cli;
using namespace std::chrono_literals;

namespace {

// The clock is the test's own, so nothing here waits.
struct WatchedFile {
  WatchedFile() { look_after(1s); }

  bool look_after(std::chrono::milliseconds time) { return watcher.look(now += time); }

  support::TempFolder folder;
  fs::path file = folder.path("a.cu");
  SaveWatcher watcher{file};
  SaveWatcher::Clock::time_point now;
};

}  // namespace

TEST_CASE("a sequence that arrives in pieces is one key, and an unknown one is none") {
  KeyDecoder keys;
  keys.feed("\033");
  CHECK_FALSE(keys.next(false));
  keys.feed("[6~\033[1;5H\033xQ\033");
  CHECK(keys.next(false) == Key::page_down);
  CHECK(keys.next(false) == key_of('q'));
  CHECK_FALSE(keys.next(false));
  CHECK(keys.next(true) == Key::escape);
}

TEST_CASE_FIXTURE(WatchedFile, "a save is settled once it has been seen twice") {
  support::write_file(file, "whole");
  CHECK(look_after(300ms));
  CHECK_FALSE(watcher.is_settled());
  CHECK_FALSE(look_after(300ms));
  CHECK(watcher.is_settled());
}

TEST_CASE_FIXTURE(WatchedFile, "a file that is still open for writing is waited for") {
  std::ofstream writer(file);
  writer << "half" << std::flush;
  look_after(300ms);
  look_after(1s);
  CHECK_FALSE(watcher.is_settled());
  writer.close();
  look_after(300ms);
  CHECK(watcher.is_settled());
}

TEST_CASE_FIXTURE(WatchedFile, "an empty file is given longer to fill") {
  support::write_file(file, "");
  look_after(300ms);
  look_after(300ms);
  CHECK_FALSE(watcher.is_settled());
  look_after(300ms);
  CHECK(watcher.is_settled());
}
