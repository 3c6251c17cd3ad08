/// @file
/// The grader's side of a worker: it starts one when needed and turns its fate into findings.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/worker/protocol.hpp"
#include "process/process.hpp"
#include "process/report_file.hpp"
#include "report/report.hpp"

namespace harness {

struct RunnerSetup {
  process::Command command;
  bool is_simulated = false;
  process::TimeLimits limits;  ///< For each call.
  double total_seconds = 0;    ///< For all calls together, running or asleep; 0 for no limit.
};

/// What became of one call.
struct Run {
  sim::Report report;  ///< With findings for a crash, a hang, a CUDA error or a written guard band.
  process::Output output;
  std::vector<std::string> contents;  ///< Of each allocation; complete if there are no findings.
  bool follows_a_call = false;        ///< The answer's process had been called before.
};

inline bool is_leak(const sim::Finding& finding) { return finding.kind == "leak"; }

class Runner {
 public:
  explicit Runner(RunnerSetup setup) : setup_(std::move(setup)) {}

  /// Throws if the machine, and not the answer, is at fault.
  Run run(const Request& request);

  /// The same with exactly one call, so that memory which is kept for the next counts as a leak.
  Run call(const Request& request);

  /// Sets the worker going on a request, which the next `run` must then be given.
  void begin(const Request& request);
  /// Gives up on the request that was begun, if one was.
  void abandon();
  /// The next request gets a new worker.
  void dismiss() { worker_.reset(); }

  /// Whether the simulator runs threads in another order than the ascending one.
  void reorder(bool is_reordered);

  bool is_simulated() const { return setup_.is_simulated; }

  /// Lets the worker end by itself. If it fails to, returns what it printed.
  std::optional<std::string> finish();

 private:
  static constexpr process::TimeLimits loading_limits = {.processor_seconds = 20,
                                                         .asleep_seconds = 20};

  std::optional<std::string> exchange(std::string_view message, std::size_t reply_bytes,
                                      const process::TimeLimits& limits);
  bool receive_contents(const Request& request, std::vector<std::string>& contents);
  Run call_that_ended();
  bool start();
  Run collect();

  RunnerSetup setup_;
  std::unique_ptr<process::ReportFile> report_;
  std::unique_ptr<process::Process> worker_;
  bool is_reordered_ = false;
  bool is_begun_ = false;
  double seconds_spent_ = 0;
  int calls_of_worker_ = 0;
};

}  // namespace harness
