/// @file
/// Keeps the programs that handle an untrusted answer away from everything else. The grader itself
/// stays outside. docs/sandbox.md says what this does and does not defend against.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "exercise/manifest.hpp"
#include "process/process.hpp"
#include "process/sandbox/view.hpp"
#include "support/temp_folder.hpp"

namespace process {

struct Confinement {
  enum class Kind {
    none,
    limits,      ///< The warden alone.
    user,        ///< And another user's rights.
    bubblewrap,  ///< And a file system, a network and processes of its own.
  };
  Kind kind = Kind::none;
  int memory_mb = support::default_memory_mb;
};

class Sandbox {
 public:
  /// Throws if the machine cannot confine in that way.
  Sandbox(const Confinement& confinement, const harness::Manifest& manifest,
          const std::string& answer, const support::TempFolder& scratch);

  /// For nvcc, the linker and nm, which may write in the scratch folder.
  Command for_compiler(Command command) const;

  /// For a worker, which may write only in a folder of its own. Call this once compiling is over.
  Command for_worker(Command command) const;

 private:
  struct Allowance {
    int disk_mb;
    int processor_seconds;
    int idle_seconds;
  };

  void prepare_bubblewrap(const harness::Manifest& manifest, const std::string& answer);
  void give(const std::string& path, uid_t owner) const;
  Command confined(Command command, const Allowance& allowance, const Mounts& scratch_mounts) const;

  Confinement confinement_;
  std::string scratch_;
  std::string warden_;
  std::string search_path_;
  uid_t user_ = 0;                       ///< 0 to stay who we are.
  std::vector<std::string> bubblewrap_;  ///< Empty if it is not used.
  Mounts mounts_;
};

/// Completes "It was stopped because it ...".
std::string words_for(Limit limit);

/// Throws if the output shows that the sandbox, and not the command in it, failed.
void require_working_sandbox(const Output& output);

}  // namespace process
