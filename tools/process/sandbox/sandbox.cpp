#include "process/sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <utility>

#include "support/files.hpp"
#include "support/text.hpp"

namespace process {
namespace {

namespace fs = std::filesystem;

bool can_become(uid_t user) {
  std::ifstream ranges("/proc/self/uid_map");
  if (!ranges) return true;
  for (std::uint64_t first = 0, outside = 0, count = 0; ranges >> first >> outside >> count;) {
    if (user >= first && user - first < count) return true;
  }
  return false;
}

/// A user who owns nothing, and if possible runs nothing else. 0 if we cannot become one.
uid_t spare_user() {
  constexpr uid_t first_unassigned = 0x7000'0000;
  constexpr uid_t nobody = 65534;
  if (geteuid() != 0) return 0;
  if (can_become(first_unassigned + getpid())) return first_unassigned + getpid();
  return can_become(nobody) ? nobody : 0;
}

/// Or else the answer would get a compile error that is no fault of its own.
void require_open_to_others(const fs::path& path, fs::perms wanted) {
  if ((fs::status(path).permissions() & wanted) != fs::perms::none) return;
  throw support::Error(
      fmt::format("answers run as another user, who cannot use {0}. Run: chmod o+rX {0}",
                  support::shell_word(path.string())));
}

void require_reachable_by_others(const fs::path& path) {
  for (fs::path folder = path.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    require_open_to_others(folder, fs::perms::others_exec);
  }
}

}  // namespace

Sandbox::Sandbox(const Confinement& confinement, const harness::Manifest& manifest,
                 const std::string& answer, const support::TempFolder& scratch)
    : confinement_(confinement),
      scratch_(scratch.path()),
      warden_(manifest.toolchain.warden),
      search_path_(toolchain_path(manifest.toolchain)) {
  using enum Confinement::Kind;
  if (!fs::exists(warden_)) {
    throw support::Error("--confine needs the target workbook_warden. Build it first");
  }
  if (confinement.kind == limits) return;
  user_ = spare_user();
  if (confinement.kind == user && user_ == 0) {
    throw support::Error("only root can run answers as another user. Use --confine bubblewrap");
  }
  if (user_ != 0) {
    umask(022);
    chmod(scratch_.c_str(), 0755);
    Paths needed = course_files(manifest);
    if (confinement.kind == user) {
      needed.insert(answer);
      require_reachable_by_others(scratch_);
      for (const fs::path& file : needed) require_reachable_by_others(file);
    }
    for (const fs::path& file : needed) require_open_to_others(file, fs::perms::others_read);
  }
  if (confinement.kind == bubblewrap) prepare_bubblewrap(manifest, answer);
}

void Sandbox::prepare_bubblewrap(const harness::Manifest& manifest, const std::string& answer) {
  const auto add = [&](const std::vector<std::string>& words) {
    bubblewrap_.insert(bubblewrap_.end(), words.begin(), words.end());
  };
  add({support::program_on_path("bwrap").value_or("")});
  if (bubblewrap_[0].empty()) {
    throw support::Error("bwrap is not on PATH. Install the package bubblewrap");
  }
  add({"--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
       "--as-pid-1", "--die-with-parent", "--cap-drop", "ALL"});
  // The warden changes user itself: bubblewrap could not map one who owns none of our files.
  if (user_ != 0) add({"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});
  if (user_ == 0) add({"--unshare-user"});
  add({"--proc", "/proc", "--dir", "/tmp"});
  mounts_ = system_view(manifest);
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}) {
    mounts_.push_back({"--dev-bind", device});
  }
  for (const fs::path& file : course_files(manifest)) mounts_.push_back({"--ro-bind", file});
  // A copy, which any user can read.
  const std::string copy = scratch_ + "/handed-in";
  support::write_file(copy, support::read_needed_file(answer));
  mounts_.push_back({"--ro-bind", answer, copy});
}

void Sandbox::give(const std::string& path, uid_t owner) const {
  if (user_ == 0) return;
  if (chown(path.c_str(), owner, owner) != 0) throw support::cannot_write(path);
}

Command Sandbox::for_compiler(Command command) const {
  give(scratch_, user_);
  command.folder = scratch_;
  command.environment["TMPDIR"] = scratch_;
  command.environment["HOME"] = scratch_;  // ccache does not start without one.
  return confined(std::move(command),
                  {.disk_mb = 512, .processor_seconds = 120, .idle_seconds = 20},
                  {{"--bind", scratch_}});
}

Command Sandbox::for_worker(Command command) const {
  give(scratch_, 0);
  command.folder = "/tmp";
  if (bubblewrap_.empty()) {
    command.folder = scratch_ + "/workers";
    fs::create_directory(command.folder);
    give(command.folder, user_);
  }
  // Its grader times the worker itself, a case at a time.
  return confined(std::move(command), {.disk_mb = 128, .processor_seconds = 600, .idle_seconds = 0},
                  {{"--ro-bind", scratch_}});
}

Command Sandbox::confined(Command command, const Allowance& allowance,
                          const Mounts& scratch_mounts) const {
  std::vector<std::string> words = bubblewrap_;
  if (!words.empty()) {
    Mounts mounts = mounts_;
    mounts.insert(mounts.end(), scratch_mounts.begin(), scratch_mounts.end());
    for (std::string& word : bubblewrap_arguments(mounts)) words.push_back(std::move(word));
    words.insert(words.end(), {"--chdir", std::exchange(command.folder, "")});
  }
  words.insert(words.end(),
               {warden_, std::to_string(user_), std::to_string(confinement_.memory_mb),
                std::to_string(allowance.disk_mb), std::to_string(allowance.processor_seconds),
                std::to_string(allowance.idle_seconds), scratch_});
  command.words.insert(command.words.begin(), words.begin(), words.end());
  command.environment["PATH"] = search_path_;
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH")) {
    command.environment["LD_LIBRARY_PATH"] = libraries;
  }
  command.is_confined = true;
  return command;
}

std::string words_for(Limit limit) {
  switch (limit) {
    case Limit::processor: return "used too much processor time";
    case Limit::idle: return "waited for something that never came";
    case Limit::memory: return "used too much memory";
    case Limit::processes: return fmt::format("ran over {} processes or host threads", most_tasks);
    case Limit::disk: return "wrote too much to files";
    case Limit::none: break;
  }
  return "";
}

void require_working_sandbox(const Output& output) {
  if (!output.err.starts_with("bwrap: ") && !output.err.starts_with(warden_signature)) return;
  throw support::Error("the sandbox could not start. It said:\n" + support::trimmed(output.err));
}

}  // namespace process
