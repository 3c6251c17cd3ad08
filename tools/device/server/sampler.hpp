/// @file
/// Watches a run of which only samples are carried out, and ends whatever part of it could go
/// otherwise in a whole run. So every finding that it leaves is certain.
///
/// The blocks that were left out may have written anything but the inputs. A block is therefore
/// given up when it reads other memory, and the run ends when the host could.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/observer.hpp"
#include "server/wrapped_offsets.hpp"

namespace sim {

class Context;

/// In a sampled run, copies and fills move no data to an allocation of this size.
constexpr std::uint64_t smallest_skipped_transfer = 16 << 20;

/// What a harness knows of one of its buffers.
struct SampledBuffer {
  bool is_input = false;
  bool is_output = false;
  std::uint32_t filling = 0;         ///< If not 0, each word is given this value when it is read.
  std::uint64_t bytes_to_write = 0;  ///< A call that cannot write this many is wrong.
  std::uint64_t bytes_to_read = 0;   ///< Likewise.
};

class Sampler : public Observer {
 public:
  explicit Sampler(Context& context) : context_(context) {}

  void describe(Allocation& allocation, const SampledBuffer& buffer);

  void on_scope_begin() override { is_in_scope_ = true; }
  void on_scope_end() override;
  void on_launch_begin(const Grid& grid) override;
  void on_launch_end(const Grid& grid) override;
  [[nodiscard]] bool watches(Space space) const override { return space == Space::global; }
  void on_access(const Access& access) override;
  void on_transfer(const Transfer& transfer) override;
  void on_host_wait() override;

 private:
  void count_call();
  void report_small_grid(const char* kind, const char* title, const std::string& need,
                         double cells);

  Context& context_;
  std::vector<Allocation*> described_;
  WrappedOffsets wrapped_offsets_;
  bool is_in_scope_ = false;
  std::uint64_t calls_ = 0;
  std::uint64_t launches_ = 0;
  std::uint64_t ranges_touched_ = 0;
  /// The most that all launches can have stored and loaded, and the one that could do most.
  double storable_bytes_ = 0;
  double loadable_bytes_ = 0;
  struct {
    double bytes = 0;
    std::uint64_t threads = 0;
    Site site = no_site;
  } widest_;
};

}  // namespace sim
