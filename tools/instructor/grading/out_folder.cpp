#include "grading/out_folder.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "system/status_line.hpp"

namespace instructor {
namespace {

constexpr const char* state_folder_name = ".grading";

void close_to_all_but_owner(const fs::path& path) {
  std::error_code has_no_permissions;  // As a Windows drive has not.
  if (fs::is_symlink(path, has_no_permissions)) return;
  fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                  has_no_permissions);
}

bool is_named_by_us(const fs::path& entry) {
  static const support::Pattern names(
      R"(^(\.grading|feedback|slurm|index\.html|junit\.xml|canvas\.csv|grades\.(csv|json))(\.backup-[0-9]+)?$)");
  return !names.match(entry.filename()).empty();
}

// A folder that also serves for other things, as `--out .` does, is not ours to close.
fs::path made_out_folder(const fs::path& path) {
  make_out_folders(path);
  make_out_folders(path / state_folder_name);
  const fs::path folder = fs::canonical(path);
  const bool has_been_used = fs::exists(ledger_in(folder));
  bool is_all_ours = true;
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    if (!is_named_by_us(entry)) {
      is_all_ours = false;
    } else if (has_been_used || entry.filename() == state_folder_name) {
      close_to_all_but_owner(entry);
    }
  }
  const bool is_shared =
      (fs::status(folder).permissions() & fs::perms::sticky_bit) != fs::perms::none;
  if (is_all_ours && !is_shared) close_to_all_but_owner(folder);
  return folder;
}

}  // namespace

std::string Shard::name() const { return fmt::format("{}-of-{}", number, count); }

bool is_foreign_folder(const fs::path& folder) {
  std::error_code absent;
  return fs::is_directory(folder, absent) && !fs::is_empty(folder, absent) &&
         !fs::exists(folder / state_folder_name, absent);
}

fs::path cache_folder_in(const fs::path& out) { return out / state_folder_name / "cache"; }
fs::path shards_folder_in(const fs::path& out) { return out / state_folder_name / "shards"; }
fs::path class_file_in(const fs::path& out) { return out / state_folder_name / "class"; }
fs::path ledger_in(const fs::path& out) { return out / state_folder_name / "written.json"; }

OutFolder::OutFolder(const fs::path& path, const std::string& turn)
    : path_(made_out_folder(path)),
      lock_(path_ / state_folder_name / (turn + ".lock"),
            [&] { cli::warn("waiting for another run in " + support::shown_path(path_) + '.'); }),
      scratch_(path_ / state_folder_name / (turn + ".scratch")) {
  fs::remove_all(scratch_);
  make_out_folders(scratch_);
}

OutFolder::~OutFolder() {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

void OutFolder::put(const fs::path& file, std::string_view content) const {
  const fs::path draft = scratch_ / fmt::format("draft-{}", drafts_++);
  support::write_file(draft, content);
  move_into_place(draft, file);
}

void make_out_folders(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (!failure) return;
  throw support::Error(
      fmt::format("cannot make the folder {}: {}. Give --out a folder that you can write to.",
                  support::shown_path(folder), failure.message()));
}

void move_into_place(const fs::path& draft, const fs::path& file) {
  if (!fs::exists(file.parent_path())) {
    make_out_folders(file.parent_path());
    close_to_all_but_owner(file.parent_path());
  }
  close_to_all_but_owner(draft);
  std::error_code failure;
  fs::rename(draft, file, failure);
  // A link may lead to another file system. Any other failure recurs here, and gets its message.
  if (failure)
    support::replace_file(file, support::read_needed_file(draft), support::Readers::owner);
}

}  // namespace instructor
