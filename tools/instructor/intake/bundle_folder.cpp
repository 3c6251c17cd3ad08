#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "intake/bundle.hpp"
#include "intake/student_folder.hpp"
#include "support/files.hpp"

namespace instructor::intake {
namespace {

class FolderBundle : public Bundle {
 public:
  FolderBundle(fs::path folder, std::vector<fs::path> ignored, const NameDecoder& decode)
      : folder_(std::move(folder)), ignored_(std::move(ignored)), decode_(decode) {}

  Listing list(const Level& level) override {
    Listing listing;
    std::error_code error;
    if (!level.empty() && fs::is_symlink(path_of(level), error)) return listing;
    for (fs::directory_iterator child(path_of(level), error), end; !error && child != end;
         child.increment(error)) {
      const std::string stored = child->path().filename();
      std::error_code unknown;
      const bool is_link = child->is_symlink(unknown);
      // A link stands for a student's folder, unless it is named like a file that is read.
      const FileType type = file_name(stored).type;
      const bool is_folder = is_link ? type != FileType::cuda && type != FileType::archive
                                     : child->is_directory(unknown);
      if (!is_link && is_any_of(child->path(), ignored_)) continue;
      listing.entries.push_back({decode_(stored), stored, is_folder, is_utf8(stored)});
    }
    if (error && level.empty()) {
      throw support::Error(fmt::format("cannot read {}: {}. Check its permissions.",
                                       support::shown_path(folder_), error.message()));
    }
    std::ranges::sort(listing.entries, {}, &TopEntry::stored);
    return listing;
  }

  Fetched fetch(const Level& level, const std::set<std::string>& stored) override {
    Fetched files;
    for (const std::string& name : stored) {
      const fs::path file = path_of(level) / name;
      std::error_code unknown;
      if (fs::is_regular_file(fs::symlink_status(file, unknown))) files[name] = file;
    }
    return files;
  }

  void prepare(const Level& /*level*/, const std::set<std::string>& /*stored*/) override {}

  std::vector<Item> items(const Level& level, const std::string& stored) override {
    return items_on_disk(path_of(level) / stored, ignored_, decode_);
  }

 private:
  fs::path path_of(const Level& level) const {
    fs::path path = folder_;
    for (const std::string& name : level) path /= name;
    return path;
  }

  fs::path folder_;
  std::vector<fs::path> ignored_;
  const NameDecoder& decode_;
};

}  // namespace

std::unique_ptr<Bundle> folder_bundle(fs::path folder, std::vector<fs::path> ignored,
                                      const NameDecoder& decode) {
  return std::make_unique<FolderBundle>(std::move(folder), std::move(ignored), decode);
}

}  // namespace instructor::intake
