#include "timing/schedule.hpp"

#include <doctest/doctest.h>

TEST_CASE("work that has no estimate still keeps its stream in order") {
  sim::Timeline timeline;
  sim::timing::Rates rates{};
  rates.megahertz = rates.pinned_copies = 1;
  sim::timing::Schedule schedule(timeline, rates, 1);
  const double copied =
      schedule.add(timeline.enqueue(0, 0), sim::Step::Kind::upload, 5000, true).end;
  CHECK(copied == doctest::Approx(5));
  timeline.enqueue(0, 0);
  CHECK(schedule.add(timeline.enqueue(0, 0), sim::Step::Kind::event_record, 0, false).start ==
        copied);
}
