/// @file
/// Where a device writes its report. The file has no name, so only a process that is handed its
/// descriptor can reach it.
#pragma once

#include <string>

namespace process {

/// The environment variable that gives a device that descriptor.
constexpr const char* report_variable = "WORKBOOK_SIM_REPORT";

class ReportFile {
 public:
  /// @throws Error
  ReportFile();
  ReportFile(const ReportFile&) = delete;
  ReportFile& operator=(const ReportFile&) = delete;
  ~ReportFile();

  int descriptor() const { return descriptor_; }
  /// All that has been written since the last `take`.
  std::string text() const;
  /// The same, once the device is idle or gone. @throws Error if the device lost any of it
  std::string take();

 private:
  int descriptor_;
};

}  // namespace process
