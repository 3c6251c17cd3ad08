#include "grading/merge_shards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "grading/cache.hpp"
#include "grading/conclusion.hpp"
#include "grading/earlier_class.hpp"
#include "grading/grade_class.hpp"
#include "grading/results.hpp"
#include "keeping/class_file.hpp"
#include "keeping/recovery.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

struct FoundShard {
  ResultsFile file;
  ResultsHeader header;
  fs::path class_file;  ///< It may not exist.

  std::string label() const {
    return fmt::format("shard {}/{} ({})", header.shard.number, header.shard.count, file.name);
  }
};

std::set<fs::path> shard_files_in(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(shards_folder_in(folder), absent)) {
    if (file.extension() == results_extension) files.insert(file);
  }
  return files;
}

// They are read from copies, as a shard that runs again meanwhile replaces its file.
std::vector<FoundShard> collect_shards(const std::vector<std::string>& folders,
                                       const OutFolder& out) {
  std::vector<FoundShard> shards;
  for (const std::string& folder : folders) {
    for (const fs::path& file : shard_files_in(folder)) {
      const fs::path copy = out.scratch() / fmt::format("shard-{}", shards.size());
      fs::copy_file(file, copy);
      shards.push_back({{copy, file},
                        read_results_header(copy, file),
                        fs::path(file).replace_extension(class_extension)});
    }
  }
  std::ranges::stable_sort(shards, {},
                           [](const FoundShard& each) { return each.header.shard.number; });
  return shards;
}

std::vector<std::string> differing_facts(const Facts& one, const Facts& other) {
  constexpr const char* exercises = "the choice of exercises";
  Facts all = one;
  all.insert(other.begin(), other.end());
  std::vector<std::string> names;
  for (const auto& [name, value] : all) {
    if (!one.contains(name) || !other.contains(name) || other.at(name) != value) {
      if (name == exercises) return {name};  // Most other facts follow from it.
      names.push_back(support::printable(name));
    }
  }
  return names;
}

void check_shards_agree(const std::vector<FoundShard>& shards) {
  const FoundShard& first = shards.front();
  for (const FoundShard& other : shards) {
    std::vector<std::string> names = differing_facts(first.header.facts, other.header.facts);
    if (other.header.shard.count != first.header.shard.count) names = {"the number of shards"};
    if (names.empty()) continue;
    throw support::Error(fmt::format(
        "{} and {} are not of one run: they differ in {}. Run the outdated one again, with the "
        "same submissions, course file and flags.",
        first.label(), other.label(), fmt::join(names, ", ")));
  }
}

void check_each_shard_once(const std::vector<FoundShard>& shards) {
  const auto number = [](const FoundShard& each) { return each.header.shard.number; };
  if (const auto twice = std::ranges::adjacent_find(shards, {}, number); twice != shards.end()) {
    throw support::Error(fmt::format("{} is repeated by {}. Leave one of them out.", twice->label(),
                                     std::next(twice)->file.name));
  }
  const int count = shards.front().header.shard.count;
  std::vector<std::string> missing;
  for (int wanted = 1; wanted <= count; ++wanted) {
    if (std::ranges::count(shards, wanted, number) == 0) {
      missing.push_back(fmt::format("{}/{}", wanted, count));
    }
  }
  if (missing.empty()) return;
  throw support::Error(fmt::format(
      "{} {} {} missing or unfinished. Run `grade` with --shard {}{}, or name the folder "
      "that holds the results, and merge again.",
      missing.size() == 1 ? "shard" : "shards", fmt::join(missing, ", "),
      missing.size() == 1 ? "is" : "are", missing.front(),
      missing.size() == 1 ? "" : " and so on"));
}

void check_merge_folders(const MergeOptions& options) {
  for (const std::string& folder : options.folders) {
    if (!fs::is_directory(folder)) {
      throw support::Error(folder + " is not a folder. Give the --out of each shard.");
    }
  }
  if (std::ranges::all_of(options.folders,
                          [](const std::string& each) { return shard_files_in(each).empty(); })) {
    throw support::Error(
        fmt::format("no shard has finished in {}. Give the --out of `grade --shard K/N`.",
                    fmt::join(options.folders, ", ")));
  }
  if (options.out.empty() && options.folders.size() > 1) {
    throw support::Error("with several folders, say where the marks go: --out DIR.");
  }
}

KeptClass class_of_shards(const std::vector<FoundShard>& shards, const ClassResults& results,
                          const support::Manifest& manifest, const OutFolder& out) {
  if (!std::ranges::all_of(shards,
                           [](const FoundShard& each) { return fs::exists(each.class_file); })) {
    const auto source = [&](std::size_t student, std::size_t exercise) {
      return std::optional(results.details(student, exercise).source);
    };
    KeptClass kept = recovered_class(results.marks(), source, out.scratch() / "shards");
    if (shows_course_file(results.marks(), manifest)) kept.course_file.reset();
    return kept;
  }
  KeptClass whole;
  for (const FoundShard& shard : shards) {
    KeptClass part = read_class_file(shard.class_file, out.scratch() / shard.header.shard.name());
    part.members.merge(whole.members);
    whole = std::move(part);
  }
  return whole;
}

/// Whether the shards' marks are those of this class too.
bool has_same_work(const KeptClass& kept, const KeptClass& graded) {
  return std::ranges::equal(kept.members, graded.members, [&](const auto& one, const auto& other) {
    return one.first == other.first &&
           std::ranges::all_of(graded.exercises, [&](const std::string& exercise) {
             const KeptAnswer& ours = one.second.answers.at(exercise);
             const KeptAnswer& theirs = other.second.answers.at(exercise);
             return ours.answer.id == theirs.answer.id &&
                    (!theirs.judgement || ours.judgement == theirs.judgement);
           });
  });
}

}  // namespace

cli::Exit merge_shards(const cli::Workspace& workspace, const MergeOptions& options) {
  check_merge_folders(options);
  const OutFolder out(options.out.empty() ? options.folders.front() : options.out);
  const std::vector<FoundShard> shards = collect_shards(options.folders, out);
  if (shards.empty()) throw support::Error("the shards are running again. Merge when they end.");
  check_shards_agree(shards);
  check_each_shard_once(shards);

  std::vector<ResultsFile> files;
  files.reserve(shards.size());
  for (const FoundShard& shard : shards) files.push_back(shard.file);
  const ClassResults results(files);
  CanvasSettings canvas = results.canvas();
  if (!options.gradebook.empty()) canvas.gradebook = fs::absolute(options.gradebook);
  if (options.gradebook.empty() && !canvas.gradebook.empty() && !fs::exists(canvas.gradebook)) {
    throw support::Error(fmt::format("the gradebook {} is not here. Name it with --gradebook.",
                                     canvas.gradebook.string()));
  }
  check_report_settings(out.path(), canvas);

  for (const std::string& folder : options.folders) adopt_cache(out, folder);
  const KeptClass graded = class_of_shards(shards, results, workspace.manifest, out);
  KeptClass kept = earlier_class(out, workspace.manifest);
  for (const std::string& student : graded.removed) kept.members.erase(student);
  const std::vector<std::string> news = add_batch(kept, graded);
  kept.exercises = graded.exercises;
  kept.chosen_by = graded.chosen_by;
  if (graded.course_file != "") kept.course_file = graded.course_file;
  if (!has_same_work(kept, graded)) {
    fmt::print("{} holds work that the shards did not see, so the whole class is marked here.\n",
               support::shown_path(out.path()));
    print_notes({news});
    ClassOptions whole;
    whole.out = support::shown_path(out.path());
    whole.exercises = graded.exercises;
    whole.gradebook = options.gradebook.empty() ? "" : canvas.gradebook;
    whole.no_sandbox = shards.front().header.facts.at("--no-sandbox") == "limits";
    return grade_kept_class(workspace, whole, out, std::move(kept));
  }

  fmt::print("{}, {}, {}.\n", support::counted(shards.size(), "shard"),
             support::counted(results.marks().students.size(), "student"),
             support::counted(results.marks().exercises.size(), "exercise"));
  keep_class(out, class_file_in(out.path()), kept);
  return conclude_class(workspace, out, results, canvas, news);
}

}  // namespace instructor
