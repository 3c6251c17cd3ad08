/// @file
/// What `grade` and `merge` keep in the output folder beside the sheets and pages.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "support/file_lock.hpp"
#include "support/files.hpp"

namespace instructor {

namespace fs = std::filesystem;

/// One of `count` parts of a class. The students are dealt out in the order of their keys.
struct Shard {
  int number = 1;
  int count = 1;

  bool has_student(std::size_t position) const { return int(position % count) == number - 1; }
  /// "2-of-8"
  std::string name() const;
};

/// Whether the folder holds files, and no run of ours has used it.
bool is_foreign_folder(const fs::path& folder);

fs::path cache_folder_in(const fs::path& out);
fs::path shards_folder_in(const fs::path& out);
/// See `KeptClass`.
fs::path class_file_in(const fs::path& out);
/// The list of the sheets and pages that we wrote.
fs::path ledger_in(const fs::path& out);

/// A turn at the folder. Runs with the same name wait for each other; shards have their own names.
/// All that we keep or write there is for its owner alone.
class OutFolder {
 public:
  /// @throws Error
  explicit OutFolder(const fs::path& path, const std::string& turn = "class");
  OutFolder(const OutFolder&) = delete;
  OutFolder& operator=(const OutFolder&) = delete;
  ~OutFolder();

  const fs::path& path() const { return path_; }
  /// This run's own. What a killed run left in it is gone.
  const fs::path& scratch() const { return scratch_; }

  /// Writes a file in one step. Drafts lie in `scratch`, so that runs on several machines may
  /// write the same file at once. @throws Error
  void put(const fs::path& file, std::string_view content) const;

 private:
  fs::path path_;
  support::FileLock lock_;
  fs::path scratch_;
  mutable std::atomic<int> drafts_ = 0;
};

/// @throws Error
void make_out_folders(const fs::path& folder);

/// Puts a finished file in place, in one step. @throws Error
void move_into_place(const fs::path& draft, const fs::path& file);

}  // namespace instructor
