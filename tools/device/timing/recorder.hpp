/// @file
/// Writes down what blocks do, and what they overwrite, so that it can be undone.
#pragma once

#include "engine/observer.hpp"
#include "timing/trace.hpp"

namespace sim::timing {

class Recorder : public Observer {
 public:
  /// Until `end`, records each block that has an entry in `sample.blocks`.
  void begin(Sample& sample);
  /// Puts memory back as it was.
  void end();
  [[nodiscard]] bool is_full() const;
  /// Lines that requests have touched so far.
  [[nodiscard]] std::uint64_t lines_touched() const { return lines_touched_; }

  [[nodiscard]] bool watches(Space space) const override {
    return sample_ != nullptr && space != Space::local;
  }
  void on_new_scout(Scout& /*scout*/) override {}  // Scouts run only while nothing is recorded.
  void on_block_begin(Block& block) override;
  void on_block_resume(Block& block) override { on_block_begin(block); }
  void on_block_end(Block& block) override;
  void on_stretch(Warp& warp, int first_line, Lanes lanes) override;
  void on_matrix_product(Site site, unsigned multiply_adds) override;
  void on_warpgroup_product(const WarpgroupProduct& product) override;
  void on_phase_advanced(const Access& access, BarrierPhase phase) override;
  void on_phase_reached(Warp& warp, Lanes lanes, Site site, BarrierPhase phase) override;
  void on_fence(Warp& warp, Fence fence) override;
  void on_access(const Access& access) override;

 private:
  struct KnownPattern {
    int kind = -1;  ///< All that a pattern depends on, apart from its shape.
    std::uint32_t number = 0;
  };

  std::uint32_t pattern_of(const Access& access);
  /// Counts a request on the line of the last access. Null unless it is to be kept.
  Request* add_request(const Warp& warp);
  void add_meeting(const Warp& warp, BarrierPhase phase, Request::Role role);
  void keep_old_bytes(const Access& access);

  Sample* sample_ = nullptr;
  BlockTrace* block_ = nullptr;
  int ptx_line_ = 0;
  std::uint64_t kept_requests_ = 0;
  std::uint64_t lines_touched_ = 0;
  ByShape<std::array<KnownPattern, 8>> known_;
  std::unordered_map<std::uint8_t*, std::vector<std::uint8_t>> old_bytes_;
};

}  // namespace sim::timing
