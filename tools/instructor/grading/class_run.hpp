/// @file
/// Takes a shard's students from their files to their marks.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <vector>

#include "grading/examiner.hpp"
#include "grading/results.hpp"
#include "grading/roster.hpp"

namespace instructor {

/// It holds no file's content and no feedback, so its memory does not grow with them.
class ClassRun {
 public:
  /// The graders must be built.
  ClassRun(const cli::Workspace& workspace, const OutFolder& out, const Roster& roster,
           const Shard& shard, const Confinement& confinement);

  std::size_t students() const { return members_.size(); }
  std::size_t files() const { return files_; }
  /// The distinct files that the cache does not know.
  std::size_t files_to_grade() const { return pending_.size(); }

  /// Proves that the solutions pass on this machine. @throws Error
  void prepare(int jobs, bool always_afresh);
  void grade(int jobs);
  /// @throws Error
  void write_results(const fs::path& file);
  /// The class with only this shard's students.
  KeptClass own_class() const;

 private:
  struct Pending {
    Examiner* examiner;
    const Answer* answer;
  };
  void find_pending();
  ResultsHeader results_header() const;
  StudentResults results_of(const Member& member);

  const cli::Workspace& workspace_;
  const Roster& roster_;
  Shard shard_;
  Facts facts_;
  std::deque<Examiner> examiners_;
  std::vector<const Member*> members_;
  std::multimap<std::string, const MarkOverride*> overrides_;  ///< By student.
  std::vector<Pending> pending_;
  std::size_t files_ = 0;
};

}  // namespace instructor
