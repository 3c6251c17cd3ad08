/// @file
/// What a child process has to know of its parent.
#pragma once

namespace harness {

/// The child's end of a socket to its parent. Its standard streams carry no protocol.
constexpr int channel_descriptor = 3;
/// Where a simulator's worker writes its report. It is closed for any other child.
constexpr int report_descriptor = 4;

}  // namespace harness
