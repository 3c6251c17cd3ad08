/// @file
/// What a child process has to know of its parent.
#pragma once

namespace process {

/// The child's end of a socket to its parent. Its standard streams carry no protocol.
constexpr int channel_descriptor = 3;
/// Where a device writes its report. It is clear of the descriptors that a shell passes on.
constexpr int report_descriptor = 99;

}  // namespace process
