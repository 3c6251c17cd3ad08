/// @file
/// Reading a student's file, however it was saved. The simulator quotes lines, so it has the code.
#pragma once

#include "report/encoding.hpp"

namespace support {

using sim::compilable_source;
using sim::source_as_utf8;

}  // namespace support
