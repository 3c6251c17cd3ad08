// Budgets on the use of CUDA graphs.
#include <algorithm>

#include "harness/api/order_budgets.hpp"
#include "harness/api/work_order.hpp"

namespace harness {

Budget work_in_graphs(double share) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    std::vector<std::size_t> direct = parts_of(run, sim::Step::Kind::kernel);
    std::erase_if(direct, [&](std::size_t step) { return run.steps[step].is_in_graph; });
    const double measured = 1 - static_cast<double>(direct.size()) / work_parts;
    if (direct.empty() || measured >= share) return std::nullopt;
    return missed_budget("kernels are launched one by one", run.steps[direct.front()].where,
                         "graphs do " + percent(measured) + " of the kernels' work",
                         "at least " + percent(share),
                         "Put the launches that repeat in a graph, and launch that instead.");
  };
}

Budget graph_nodes_reused(double runs) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    double built = 0;
    double ran = 0;
    std::map<int, double> built_by_line;
    const sim::Step* busiest = nullptr;
    for (const sim::Step& step : run.steps) {
      if (step.kind == sim::Step::Kind::kernel && step.is_in_graph) ++ran;
      if (step.kind != sim::Step::Kind::graph_build) continue;
      built += step.amount;
      const double here = built_by_line[step.where.line] += step.amount;
      if (busiest == nullptr || here > built_by_line[busiest->where.line]) busiest = &step;
    }
    if (busiest == nullptr || ran >= runs * built) return std::nullopt;
    return missed_budget("the graph is not reused", busiest->where,
                         figure(built) + " kernel nodes are built for " + figure(ran) + " runs",
                         "at least " + figure(runs) + " runs of each",
                         "Building a node costs more than a plain launch. Build a short graph "
                         "once, outside the loop, and launch it many times.");
  };
}

}  // namespace harness
