#include "engine/subscriptions.hpp"

#include <doctest/doctest.h>

TEST_CASE("an observer is told only of the events that it overrides") {
  struct ScopeCounter : sim::Observer {
    void on_scope_begin() override { ++scopes; }
    int scopes = 0;
  } counter;
  sim::Subscriptions subscriptions;
  subscriptions.subscribe(counter);
  subscriptions.tell<&sim::Observer::on_scope_begin>();
  CHECK(counter.scopes == 1);
  CHECK(subscriptions.subscribers<&sim::Observer::on_access>().empty());
}
