#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "intake/archive_reader.hpp"
#include "intake/bundle.hpp"
#include "intake/shelf.hpp"
#include "support/files.hpp"

namespace instructor::intake {
namespace {

constexpr std::uint64_t largest_fetched_file = 2048 * megabyte;

bool lies_below(const ArchiveEntry& entry, const Level& level) {
  return !entry.is_absolute && entry.parts.size() > level.size() &&
         std::equal(level.begin(), level.end(), entry.parts.begin());
}

class ArchiveBundle : public Bundle {
 public:
  ArchiveBundle(fs::path file, fs::path scratch, const NameDecoder& decode)
      : file_(std::move(file)), scratch_(std::move(scratch)), decode_(decode) {}

  Listing list(const Level& level) override {
    std::map<std::string, TopEntry> entries;
    std::vector<std::string> escaping;
    std::vector<std::string> before_nameless;
    std::string last_name = "the start";
    for_each_entry([&](ArchiveReader& /*reader*/, const ArchiveEntry& entry) {
      if (!entry.name.empty()) {
        last_name = entry.name;
      } else if (level.empty()) {
        before_nameless.push_back(last_name);
      }
      const bool is_below = lies_below(entry, level);
      if (is_below ? entry.parts[level.size()] == ".." : entry.is_absolute && level.empty()) {
        if (!entry.parts.empty()) escaping.push_back(entry.name);
      } else if (is_below) {
        const std::string& name = entry.parts[level.size()];
        TopEntry& top = entries.try_emplace(name, TopEntry{name, name, false, false}).first->second;
        top.is_folder |= entry.parts.size() > level.size() + 1 ||
                         entry.type == ArchiveEntry::Type::folder ||
                         (entry.type == ArchiveEntry::Type::link && name.find('.') == name.npos);
        top.was_utf8 |= entry.was_utf8 ||
                        std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
      }
    });
    Listing listing;
    for (auto& [name, entry] : entries) listing.entries.push_back(std::move(entry));
    if (!escaping.empty()) {
      std::ranges::sort(escaping);
      listing.notes.push_back(
          "Refused, because the path leads out of the archive: " + quoted_names(escaping) + ".");
    }
    if (!before_nameless.empty()) {
      listing.notes.push_back(fmt::format(
          "Not graded, because its name is damaged: what follows {} in the archive. Unpack it "
          "yourself to see whose that is.",
          quoted_names(before_nameless)));
    }
    return listing;
  }

  Fetched fetch(const Level& level, const std::set<std::string>& stored) override {
    Fetched copies;
    for_each_entry([&](ArchiveReader& reader, const ArchiveEntry& entry) {
      if (!lies_below(entry, level) || entry.parts.size() != level.size() + 1) return;
      if (!stored.contains(entry.parts.back()) || entry.type != ArchiveEntry::Type::file) return;
      reader.copy_to(copies[entry.parts.back()] = new_scratch_name(), largest_fetched_file);
    });
    return copies;
  }

  void prepare(const Level& level, const std::set<std::string>& stored) override {
    std::map<std::string, Shelf> shelves;
    for (const std::string& name : stored) {
      shelves.try_emplace(name, folders_[name] = new_scratch_name(), std::nullopt);
    }
    for_each_entry([&](ArchiveReader& reader, const ArchiveEntry& entry) {
      if (!lies_below(entry, level)) return;
      const auto shelf = shelves.find(entry.parts[level.size()]);
      if (shelf != shelves.end()) shelf->second.take(reader, entry, level.size() + 1);
    });
  }

  std::vector<Item> items(const Level& /*level*/, const std::string& stored) override {
    return Shelf::items(folders_.at(stored));
  }

 private:
  fs::path new_scratch_name() { return scratch_ / fmt::format("bundle-{}", ++scratch_names_); }

  void for_each_entry(const std::function<void(ArchiveReader&, const ArchiveEntry&)>& visit) const {
    try {
      ArchiveReader reader(file_, decode_);
      while (const std::optional<ArchiveEntry> entry = reader.next()) visit(reader, *entry);
    } catch (const BadArchive& bad) {
      // Going on would silently drop the students in the rest of it.
      throw support::Error(
          fmt::format("{} {}. Download it again, or unpack it yourself and name the folder.",
                      support::shown_path(file_), bad.what()));
    }
  }

  fs::path file_;
  fs::path scratch_;
  const NameDecoder& decode_;
  std::map<std::string, fs::path> folders_;
  std::size_t scratch_names_ = 0;
};

}  // namespace

std::unique_ptr<Bundle> archive_bundle(fs::path file, fs::path scratch, const NameDecoder& decode) {
  return std::make_unique<ArchiveBundle>(std::move(file), std::move(scratch), decode);
}

}  // namespace instructor::intake
