/// @file
/// Runs blocks ahead of their turn. It changes nothing but its log.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/block_runner.hpp"
#include "engine/scout_log.hpp"

namespace sim {

class Scout : public Observer {
 public:
  /// @param logs_order whether anybody needs to know of barriers and collectives
  Scout(const GridPlan& plan, bool logs_order);

  /// For `Observer::on_new_scout`. A helper is told all that the scout's blocks do. Where it would
  /// report something, the blocks are left to the device.
  template <class Helper, class... Arguments>
  void add_helper(Arguments&&... arguments) {
    auto helper = std::make_unique<Helper>(std::forward<Arguments>(arguments)...);
    core_.subscribe(*helper);
    helpers_.push_back(std::move(helper));
  }

  /// After a failure it is of no more use.
  /// @param may_go_on is asked now and then, with the count of instructions so far
  bool run(std::uint64_t first, std::uint64_t end, ScoutLog& log,
           const std::function<bool(std::uint64_t)>& may_go_on);

  void on_block_begin(Block& block) override;
  void on_barrier(Block& block) override;
  void on_collective(Warp& warp, const Party& party) override;

 private:
  Core core_;
  Grid grid_;
  BlockRunner runner_;
  bool logs_order_;
  std::vector<std::unique_ptr<Observer>> helpers_;
};

}  // namespace sim
