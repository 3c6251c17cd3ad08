#include "process/warden/restrictions.hpp"

#include <grp.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <system_error>
#include <vector>

namespace harness {
namespace {

#ifdef __aarch64__
constexpr std::uint32_t native_calls = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t native_calls = AUDIT_ARCH_X86_64;
#endif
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
  std::vector<sock_filter> filter;
  const auto load = [&](std::uint32_t offset) {
    filter.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
  };
  const auto refuse_if = [&](std::uint16_t test, std::uint32_t value, std::uint32_t error) {
    filter.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), 0, 1, value});
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error));
  };
  load(offsetof(seccomp_data, arch));
  filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, native_calls, 1, 0));
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL));
  load(offsetof(seccomp_data, nr));
  refuse_if(BPF_JGE, first_recent_call, ENOSYS);
  for (const std::uint32_t call :
       {SYS_socket,                                               // Reaching others.
        SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,  // Entering others.
        SYS_setsid, SYS_setpgid,                                  // Leaving the warden's sight.
        SYS_shmget, SYS_msgget, SYS_semget, SYS_mq_open,          // Memory that outlives us.
        SYS_unshare, SYS_setns, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_bpf,
        SYS_perf_event_open, SYS_userfaultfd}) {
    refuse_if(BPF_JEQ, call, EPERM);
  }
  // The device's kind of pair, which cannot be connected to anything else.
  filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socketpair, 0, 4));
  load(offsetof(seccomp_data, args) + sizeof(std::uint64_t));
  filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, 1));
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM));
  filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3));
  load(offsetof(seccomp_data, args));
  refuse_if(BPF_JSET, CLONE_NEWUSER, EPERM);
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));

  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up privileges");
  require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "cannot filter system calls");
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

}  // namespace harness
