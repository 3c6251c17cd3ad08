#include "checks/checks.hpp"

namespace sim {

std::vector<Check> make_checks(CheckContext context, bool is_thorough, bool counts_traffic) {
  std::vector<Check> checks;
  for (const auto make : {make_address_check, make_barrier_check, make_skipped_barrier_check,
                          make_stop_check, make_host_overrun_check, make_leak_check}) {
    checks.push_back(make(context));
  }
  if (counts_traffic) {
    checks.push_back(make_buffer_use_counter(context));
    checks.push_back(make_traffic_counter(context));
  }
  if (!is_thorough) return checks;
  for (const auto make : {make_lifetime_check, make_race_check, make_early_host_access_check,
                          make_unset_check, make_shared_alias_check, make_accumulator_check}) {
    checks.push_back(make(context));
  }
  return checks;
}

}  // namespace sim
