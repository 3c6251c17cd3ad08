/// @file
/// The answer and the solution, compiled to be compared.
#pragma once

#include <list>
#include <string>

#include "bench/record.hpp"
#include "compile/answer.hpp"

namespace harness {

struct Entrant {
  Contender contender;
  compile::Module module;
  support::TempFolder scratch;
  bool is_untouched_starter = false;

  bool is_in() const { return contender.status == support::Status::passed; }
  /// Takes it out, and says why.
  void reject(sim::Finding finding);
};

/// A file that ends in .patch is applied to the solution.
void compile_entrant(const Manifest& manifest, compile::Job job, Entrant& entrant);

/// The file and then the solution, once each. A checkout may have no solutions.
/// @param gpu_architecture empty for the simulator
std::list<Entrant> compile_entrants(const Manifest& manifest, const std::string& file,
                                    const std::string& gpu_architecture);

}  // namespace harness
