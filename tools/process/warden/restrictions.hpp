/// @file
/// What a confined process gives up before it becomes the command. None of it can be regained.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace process {

/// Takes on `user`, unless that is 0. @throws std::system_error
void restrict_this_process(uid_t user, std::uint64_t largest_file_bytes);

}  // namespace process
