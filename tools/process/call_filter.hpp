/// @file
/// Makes chosen system calls fail, in a process and all that it starts. It is all in this header
/// because the warden links no library of ours.
#pragma once

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace process {

class CallFilter {
 public:
  /// Of the low half of an argument.
  enum class Test : std::uint8_t { equals, differs_from, has_bit_of };

  /// Calls are numbered otherwise in another instruction set, so one of those ends the process.
  CallFilter() {
#ifdef __aarch64__
    constexpr std::uint32_t native = AUDIT_ARCH_AARCH64;
#else
    constexpr std::uint32_t native = AUDIT_ARCH_X86_64;
#endif
    add({load(offsetof(seccomp_data, arch)), jump(BPF_JEQ, native, 1, 0), give(SECCOMP_RET_KILL)});
  }

  /// This call and all with higher numbers seem not to exist.
  void hide_from(std::uint32_t call) {
    add({load(number), jump(BPF_JGE, call, 0, 1), give(SECCOMP_RET_ERRNO | ENOSYS)});
  }

  void refuse(std::uint32_t call) { add({load(number), jump(BPF_JEQ, call, 0, 1), give(refusal)}); }

  void refuse_if(std::uint32_t call, unsigned argument, Test test, std::uint32_t value) {
    const std::uint8_t is_negated = test == Test::differs_from ? 1 : 0;
    add({load(number), jump(BPF_JEQ, call, 0, 3),
         load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t)),
         jump(test == Test::has_bit_of ? BPF_JSET : BPF_JEQ, value, is_negated, 1 - is_negated),
         give(refusal)});
  }

  /// It allocates nothing. False if the kernel refuses.
  bool install() const {
    const sock_fprog program{static_cast<unsigned short>(code_.size()),
                             const_cast<sock_filter*>(code_.data())};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  }

 private:
  static constexpr std::uint32_t number = offsetof(seccomp_data, nr);
  static constexpr std::uint32_t refusal = SECCOMP_RET_ERRNO | EPERM;

  static sock_filter load(std::uint32_t offset) { return {BPF_LD | BPF_W | BPF_ABS, 0, 0, offset}; }
  static sock_filter give(std::uint32_t outcome) { return {BPF_RET | BPF_K, 0, 0, outcome}; }
  static sock_filter jump(int test, std::uint32_t value, std::uint8_t if_so, std::uint8_t if_not) {
    return {static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), if_so, if_not, value};
  }
  void add(std::initializer_list<sock_filter> rule) { code_.insert(code_.end() - 1, rule); }

  std::vector<sock_filter> code_{give(SECCOMP_RET_ALLOW)};
};

}  // namespace process
