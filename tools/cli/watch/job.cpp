#include "watch/job.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

std::string job_file_content(std::FILE* file) {
  std::string text;
  std::array<char, 16384> chunk;
  while (true) {
    const ssize_t count =
        pread(fileno(file), chunk.data(), chunk.size(), static_cast<off_t>(text.size()));
    if (count <= 0) return text;
    text.append(chunk.data(), count);
  }
}

[[noreturn]] void become_job(const std::function<void()>& work, pid_t parent, int output,
                             int errors) {
  // A group of its own keeps Ctrl-Z from stopping a check whose time limits would then run out.
  setpgid(0, 0);
  std::signal(SIGTERM, SIG_DFL);
  support::catch_interrupts();
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // Even SIGKILL of the parent leaves nothing running.
  if (getppid() != parent) _exit(1);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  divert_warnings({});

  int status = 1;
  try {
    work();
    status = 0;
  } catch (const support::Interrupted&) {
    support::die_if_interrupted();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  if (std::fflush(nullptr) != 0) status = 1;
  _exit(status);  // The parent's objects are not ours to destroy.
}

}  // namespace

BackgroundJob::BackgroundJob(const std::function<void()>& work)
    : output_(std::tmpfile()), errors_(std::tmpfile()) {
  std::fflush(nullptr);
  const pid_t parent = getpid();
  process_ = output_ && errors_ ? fork() : -1;
  if (process_ < 0) {
    throw support::Error(fmt::format("cannot start a check: {}. Is memory or space in /tmp short?",
                                     std::strerror(errno)));
  }
  if (process_ == 0) become_job(work, parent, fileno(output_.get()), fileno(errors_.get()));
}

BackgroundJob::~BackgroundJob() {
  if (has_ended()) return;
  stop();
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void BackgroundJob::stop() const {
  if (!status_) kill(process_, SIGTERM);
}

bool BackgroundJob::has_ended() {
  if (status_) return true;
  int status = 0;
  const pid_t ended = waitpid(process_, &status, WNOHANG);
  if (ended != 0) status_ = ended > 0 ? status : -1;
  return ended != 0;
}

std::string BackgroundJob::output() const { return job_file_content(output_.get()); }

std::string BackgroundJob::errors() const { return job_file_content(errors_.get()); }

void CancelledJobs::add(std::unique_ptr<BackgroundJob>& job) {
  if (!job) return;
  job->stop();
  jobs_.push_back(std::move(job));
}

void CancelledJobs::forget_ended() {
  std::erase_if(jobs_, [](const auto& job) { return job->has_ended(); });
}

}  // namespace cli
