#include "process/warden/restrictions.hpp"

#include <grp.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "process/call_filter.hpp"

namespace process {
namespace {

// From io_uring and clone3 on. The C library falls back on older calls when these seem not to
// exist.
constexpr std::uint32_t first_recent_call = 424;

void require(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
}

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  require(getrlimit(resource, &limit), "cannot read a limit");
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  require(setrlimit(resource, &limit), "cannot set a limit");
}

void forbid_system_calls() {
  using enum CallFilter::Test;
  CallFilter filter;
  filter.hide_from(first_recent_call);
  for (const std::uint32_t call :
       {SYS_socket,                                               // Reaching others.
        SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,  // Entering others.
        SYS_setsid, SYS_setpgid,                                  // Leaving the warden's sight.
        SYS_shmget, SYS_msgget, SYS_semget, SYS_mq_open,          // Memory that outlives us.
        SYS_unshare, SYS_setns, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_bpf,
        SYS_perf_event_open, SYS_userfaultfd}) {
    filter.refuse(call);
  }
  // The device's kind of pair, which cannot be connected to anything else.
  filter.refuse_if(SYS_socketpair, 1, differs_from, SOCK_SEQPACKET | SOCK_CLOEXEC);
  filter.refuse_if(SYS_clone, 0, has_bit_of, CLONE_NEWUSER);
  require(filter.install() ? 0 : -1, "cannot filter system calls");
}

}  // namespace

void restrict_this_process(uid_t user, std::uint64_t largest_file_bytes) {
  // If the machine runs out of memory, the kernel is to end this and not the grader.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  // These hold between the warden's samples. The kernel may count all of the user's processes.
  struct sysinfo machine{};
  sysinfo(&machine);
  lower_limit(RLIMIT_NPROC, machine.procs + 1024);
  lower_limit(RLIMIT_FSIZE, largest_file_bytes);
  lower_limit(RLIMIT_NOFILE, 256);
  lower_limit(RLIMIT_CORE, 0);
  // The usual size, whatever the instructor's shell has set, since it can decide a mark.
  lower_limit(RLIMIT_STACK, 8 << 20);
  if (user != 0) {
    require(setgroups(0, nullptr), "cannot leave root's groups");
    require(setgid(user), "cannot change group");
    require(setuid(user), "cannot change user");
  }
  forbid_system_calls();
}

}  // namespace process
