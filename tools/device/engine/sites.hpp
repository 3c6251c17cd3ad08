/// @file
/// The lines of the student's files, numbered so that instructions and records stay small.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace sim {

using Site = std::uint16_t;
/// Library code with no line of the student's behind it. The launch is blamed instead.
constexpr Site no_site = 0;

class Sites {
 public:
  Site number(const std::string& file, int line);
  const SourceLine& operator[](Site site) const { return lines_[site]; }

 private:
  std::vector<SourceLine> lines_{SourceLine{}};
  std::map<std::pair<int, std::string>, Site> numbers_;
};

/// False for the toolkit's and the system's headers and for the files that nvcc generates.
bool is_students_file(const std::string& file);

}  // namespace sim
