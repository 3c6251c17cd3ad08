/// @file
/// Records what host code can see of the device's memory in one call, and shows it the same again
/// in another call with other inputs. An output that then follows the old inputs came through the
/// host, by whatever way it went back: a copy, managed memory or a kernel's argument.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

class Context;

class HostView : public Observer {
 public:
  enum class Mode : std::uint8_t {
    plain,
    recorded,
    replayed,
    inputs_replayed  ///< Only copies of the inputs, beyond a look at a few cells.
  };

  explicit HostView(Context& context) : context_(context) {}

  /// For the next scope.
  void set_mode(Mode mode);
  /// Told whenever a call of the API is over.
  void before_host_runs();

  void on_scope_begin() override { is_in_scope_ = true; }
  void on_scope_end() override {
    is_in_scope_ = false;
    disguises_.clear();
  }
  [[nodiscard]] bool watches(Space /*space*/) const override { return false; }
  void on_launch_begin(const Grid& /*grid*/) override { show_truth(); }
  void on_free(Allocation& /*allocation*/) override { show_truth(); }
  void on_transfer(const Transfer& transfer) override;
  void on_host_wait() override;

 private:
  using Bytes = std::vector<std::uint8_t>;

  struct Disguise {
    std::uint8_t* data;
    const Bytes* shown;
    Bytes truth;
  };

  [[nodiscard]] bool is_of_inputs(const Allocation& from, std::span<const std::uint8_t> seen) const;
  void keep_addresses(const Disguise& disguise) const;
  void show(const Allocation& from, std::uint64_t offset, std::uint64_t bytes);
  void show_truth();

  Context& context_;
  Mode mode_ = Mode::plain;
  bool is_in_scope_ = false;
  bool has_news_ = false;  ///< The device may have changed what the host can read.
  std::vector<std::shared_ptr<const Bytes>> sights_;
  std::uint64_t recorded_bytes_ = 0;
  std::uint64_t input_bytes_seen_ = 0;
  std::size_t next_sight_ = 0;
  std::vector<Disguise> disguises_;
};

}  // namespace sim
