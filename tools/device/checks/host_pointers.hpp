/// @file
/// How a kernel came by a pointer to host memory.
#pragma once

#include <string>

#include "checks/findings.hpp"

namespace sim {

/// @param did "Thread 0 of block 0 read"
Explanation explain_host_pointer(const BadAccess& access, const std::string& did);

}  // namespace sim
