/// @file
/// What the instructor points at: a folder or an archive, which look the same from here on.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "intake/item.hpp"
#include "intake/names.hpp"

namespace instructor::intake {

/// A file or folder at the level where students are told apart.
struct TopEntry {
  std::string name;    ///< In UTF-8.
  std::string stored;  ///< The name by which the bundle knows it.
  bool is_folder = false;
  bool was_utf8 = true;
};

struct Listing {
  std::vector<TopEntry> entries;   ///< In the order of their stored names.
  std::vector<std::string> notes;  ///< On what was left out of them.
};

/// The stored names of the folders that lead to a level.
using Level = std::vector<std::string>;

/// Files on disk, by the stored names of the entries whose bytes they have.
using Fetched = std::map<std::string, fs::path>;

/// All of these throw `support::Error` if the bundle as a whole cannot be read.
class Bundle {
 public:
  virtual ~Bundle() = default;

  virtual Listing list(const Level& level) = 0;

  /// Leaves out what is no regular file. An archive is gone through once for them all.
  virtual Fetched fetch(const Level& level, const std::set<std::string>& stored) = 0;

  /// Says whose `items` will be asked for, so that an archive is gone through only once.
  virtual void prepare(const Level& level, const std::set<std::string>& stored) = 0;
  virtual std::vector<Item> items(const Level& level, const std::string& stored) = 0;
};

/// @param ignored see `IntakeRequest`
std::unique_ptr<Bundle> folder_bundle(fs::path folder, std::vector<fs::path> ignored,
                                      const NameDecoder& decode);

/// @param scratch a folder that outlives the bundle
std::unique_ptr<Bundle> archive_bundle(fs::path file, fs::path scratch, const NameDecoder& decode);

}  // namespace instructor::intake
