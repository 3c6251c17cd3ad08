/// @file
/// What a scout's blocks have done to global memory, or would have, in order.
#pragma once

#include <vector>

#include "engine/core.hpp"

namespace sim {

class ScoutLog {
 public:
  struct Entry {
    enum class Kind : std::uint8_t {
      block,
      barrier,
      collective,
      write,         ///< A store, or an atomic whose result nobody reads. It is not made yet.
      steady_read,   ///< Of an allocation to which the launch has not written.
      checked_read,  ///< Of any other. The values are kept, since they may be out of date.
    };
    struct OfAccess {
      const Instruction* instruction;
      Allocation* allocation;
      Mover move;
      std::uint64_t start;
      std::uint32_t shape;
      std::uint32_t first_word;
    };
    struct OfCollective {
      const Instruction* code;
      std::uint32_t position;
      Lanes lanes;
      Lanes named;
      Lanes live;
    };

    Kind kind;
    std::uint8_t warp = 0;
    bool starts_request = false;
    Site site = no_site;
    union {
      std::uint64_t block;
      OfAccess access;
      OfCollective collective;
    };
  };

  /// @param keeps_all_reads if not, steady reads get no entries
  void start(std::uint64_t most_bytes, bool keeps_all_reads);
  /// Whether it is a load that can simply be made, with no word to the log.
  [[nodiscard]] bool ignores(const Access& access) const {
    if (keeps_all_reads_ || access.instruction.is_strong || access.kind() != AccessKind::load)
      return false;
    // If it has been written since, these blocks will not count anyway.
    for (const Allocation* known : steady) {
      if (known == &access.region) return true;
    }
    return false;
  }
  /// Carries out a load, and puts off anything else.
  /// @throws CannotScout
  void add(const Access& access, Mover move);
  /// @throws CannotScout if it is full
  Entry& add(Entry::Kind kind);

  std::vector<Entry> entries;
  std::vector<LaneWords> words;
  KeptShapes shapes;
  std::vector<Allocation*> steady;  ///< Those that had steady reads.
  bool has_checked_reads = false;
  std::uint64_t instructions = 0;
  std::uint64_t idle_lanes = 0;
  Attachments notes;

 private:
  void keep(const LaneValues& values, Type type);

  std::uint64_t most_bytes_ = 0;
  bool keeps_all_reads_ = false;
};

}  // namespace sim
