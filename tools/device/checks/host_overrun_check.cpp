// Host code that writes just past managed or pinned memory. The rest of the last page is the
// host's to write without a fault, so it is filled at the start and looked at in the end.
#include <fmt/format.h>

#include "checks/checks.hpp"
#include "checks/wording.hpp"

namespace sim {
namespace {

class HostOverrunCheck : public Observer {
 public:
  explicit HostOverrunCheck(CheckContext context) : context_(context) {}

  void on_free(Allocation& allocation) override {
    if (!allocation.is_poisoned || !allocation.is_host_visible()) return;
    for (std::uint64_t at = allocation.bytes; at < with_page_rest(allocation.bytes); ++at) {
      if (allocation.data[at] == static_cast<std::uint8_t>(poison_word >> (8 * (at % 4)))) continue;
      const ArrayWords array = words_for(context_, allocation);
      context_.findings.on_host(
          "out-of-bounds", context_.host_calls.site_of(allocation.allocated_by), no_site,
          {"out-of-bounds write on the host",
           fmt::format("Host code wrote byte {} of {}, which holds {}.", at, array.name(),
                       array.capacity()),
           "Check the host's loops over it, and that its size was given in bytes."});
      return;
    }
  }

 private:
  CheckContext context_;
};

}  // namespace

Check make_host_overrun_check(CheckContext context) {
  return make_subscribed<HostOverrunCheck>(context);
}

}  // namespace sim
