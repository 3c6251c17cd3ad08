/// @file
/// How a user's file is handed to nvcc. The flags themselves come from the manifest.
#pragma once

#include <string>
#include <vector>

#include "support/manifest.hpp"

namespace support {

/// For `GLIBC_TUNABLES`. nvcc's passes spend a fifth of their time on page faults and on missed
/// translations, unless their heap grows in large steps and on large pages.
constexpr const char* compiler_heap_tuning =
    "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000";

/// An `#include` line for any path. nvcc hands file names to a shell, which would expand a `$` and
/// choke on a quote, and it picks the language by the extension. So it is given a file of ours that
/// includes the user's.
std::string include_line(const fs::path& file);

/// How nvcc is made to read a user's file.
struct Inclusion {
  std::string line;
  std::vector<std::string> flags;
};

/// A file in a form that nvcc would misread is included through a clean copy in `scratch`.
/// Messages and debug information still name the original, and its own includes are still found.
Inclusion include_source(const fs::path& file, const fs::path& scratch);

/// For sm_75 the toolkit turns `memcpy_async` into a plain copy, which would hide a missing wait.
bool copies_asynchronously(const fs::path& file);

/// The flags with another architecture, such as "sm_80", in place of the one that they name.
std::vector<std::string> for_architecture(std::vector<std::string> flags,
                                          const std::string& architecture);

/// @param flags added to those for every call
std::vector<std::string> nvcc_arguments(const Toolchain& toolchain,
                                        const std::vector<std::string>& flags,
                                        const fs::path& input, const fs::path& output);

}  // namespace support
