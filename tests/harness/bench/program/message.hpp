/// @file
/// What the timing program tells its grader. Messages have one size and get no reply.
#pragma once

#include <array>

namespace bench {

/// Who takes part in a run.
enum class Role { answer, solution, library, copy };

/// The program's end of a socket to its grader.
constexpr int message_descriptor = 3;

struct Message {
  enum class Kind {
    device,           ///< `text` names the card, and `number` is its memory in bytes.
    timer,            ///< `text` names the method.
    job,              ///< `text` is its title, and `detail` names the library, if it has one.
    library_missing,  ///< `text` says why, and what to do.
    size,             ///< `text` is the size that follows; `detail` the one asked for, if larger.
    work,             ///< A call by `role` does `number` of `text`: "bytes" or "flops".
    calling,          ///< Whatever goes wrong from here to `returned` is the doing of `role`.
    returned,         ///< Its output was right.
    timed,            ///< That call took `number` seconds.
    wrong,            ///< `detail` is the kind of finding, and `text` its message.
    cuda_error,       ///< `detail` is the error's name, and `text` its description.
    done,
  };

  Kind kind = Kind::done;
  Role role = Role::answer;
  double number = 0;
  std::array<char, 320> text{};
  std::array<char, 80> detail{};
};

}  // namespace bench
