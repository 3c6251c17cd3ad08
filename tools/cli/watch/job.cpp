#include "watch/job.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "support/error.hpp"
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

std::FILE* new_job_file() {
  if (std::FILE* file = std::tmpfile()) return file;
  throw support::Error(
      fmt::format("cannot start a check: {}. Is space in /tmp short?", std::strerror(errno)));
}

}  // namespace

BackgroundJob::BackgroundJob(const std::function<void()>& work)
    : output_(new_job_file()), errors_(new_job_file()), process_([&] {
        // A group of its own keeps Ctrl-Z from stopping a check whose time would then run out.
        setpgid(0, 0);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(fileno(output_.get()), STDOUT_FILENO);
        dup2(fileno(errors_.get()), STDERR_FILENO);
        divert_warnings({});
        work();
        return 0;
      }) {}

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
