#include "harness/api/work_order.hpp"

#include "harness/cases.hpp"
#include "report/packing.hpp"
#include "report/stream.hpp"

using namespace harness;

namespace {

using Kind = sim::Step::Kind;

/// Builds a measurement as streams would: each step follows its stream and the host's last wait.
class Program {
 public:
  std::uint32_t queue(Kind kind, int line, std::uint32_t stream, std::uint64_t bytes = 0,
                      const std::vector<std::uint32_t>& after = {}) {
    sim::Step step;
    step.kind = kind;
    step.where = {"a.cu", line};
    step.stream = stream;
    step.amount = bytes;
    step.is_pinned = true;
    step.after = after;
    for (const std::uint32_t queue : {stream, sim::Step::on_host}) {
      if (last_.contains(queue)) step.after.push_back(last_[queue]);
    }
    if (kind == Kind::kernel) run.launches.emplace_back().totals.global_load_bytes = bytes;
    run.steps.push_back(step);
    return last_[stream] = run.steps.size() - 1;
  }

  /// Lines 1, 2 and 3.
  std::uint32_t chunk(std::uint32_t stream, std::uint64_t bytes) {
    queue(Kind::upload, 1, stream, bytes);
    queue(Kind::kernel, 2, stream, bytes);
    return queue(Kind::download, 3, stream, bytes);
  }

  /// Line 9.
  void wait(const std::vector<std::uint32_t>& work) {
    queue(Kind::host_wait, 9, sim::Step::on_host, 0, work);
  }

  /// Line 8.
  void time(std::uint32_t start, std::uint32_t stop) {
    sim::Step& query = run.steps[queue(Kind::elapsed_time, 8, sim::Step::on_host)];
    query.start = start;
    query.stop = stop;
    run.elapsed_outputs["ms"] = query.milliseconds = 0.25F;
  }

  /// The line that is blamed, or -1 if the budget is met.
  int blamed_by(const Budget& budget) const {
    const std::optional<sim::Finding> finding = budget(run);
    return finding ? finding->where.line : -1;
  }

  Measurement run;

 private:
  std::map<std::uint32_t, std::uint32_t> last_;
};

}  // namespace

TEST_SUITE("logic") {
  TEST_CASE("chunks in different streams overlap, unless their memory is pageable") {
    Program program;
    for (std::uint32_t chunk = 0; chunk < 8; ++chunk) program.chunk(1 + chunk % 2, 1000);
    CHECK(program.blamed_by(copies_overlap_kernels(1)) == -1);
    for (sim::Step& step : program.run.steps) step.is_pinned = step.kind != Kind::download;
    CHECK(program.blamed_by(copies_overlap_kernels(0.1)) == 3);
  }

  TEST_CASE("a tiny chunk does not hide a huge one") {
    Program program;
    program.chunk(1, 100'000);
    program.chunk(2, 4);
    CHECK(program.blamed_by(copies_overlap_kernels(0.1)) == 1);
  }

  TEST_CASE("two chunks in a stream for each stage overlap by half") {
    Program program;
    for (int chunk = 0; chunk < 2; ++chunk) {
      const std::uint32_t upload = program.queue(Kind::upload, 1, 1, 1000);
      program.queue(Kind::download, 3, 3, 1000,
                    {program.queue(Kind::kernel, 2, 2, 1000, {upload})});
    }
    CHECK(program.blamed_by(copies_overlap_kernels(0.5)) == -1);
    CHECK(program.blamed_by(copies_overlap_kernels(0.51)) != -1);
  }

  TEST_CASE("many streams do not help if the host waits between the stages") {
    Program program;
    for (const Kind kind : {Kind::upload, Kind::kernel, Kind::download}) {
      program.wait({program.queue(kind, 1, 1, 1000), program.queue(kind, 1, 2, 1000)});
    }
    CHECK(program.blamed_by(copies_overlap_kernels(0.1)) == 9);
  }

  TEST_CASE("a hundred thousand steps are judged, and come through the report stream") {
    Program program;
    for (int chunk = 0; chunk < 25'000; ++chunk) program.wait({program.chunk(1 + chunk % 3, 16)});
    program.run.steps = sim::decode_report(sim::encode_steps(program.run.steps)).steps;
    CHECK(program.run.steps.size() == 100'000);
    CHECK(program.blamed_by(no_host_wait_between_kernels()) == 9);
    CHECK(parts_of(program.run, Kind::upload).size() == work_parts);
  }

  TEST_CASE("steps that are damaged, or refer to later ones, are dropped") {
    Program program;
    program.time(program.chunk(1, 16), 0);
    sim::PackedSteps packed = sim::pack_steps(program.run.steps);
    CHECK(sim::unpack_steps(packed).back().milliseconds == 0.25F);
    packed.numbers.pop_back();
    CHECK(sim::unpack_steps(packed).empty());
    program.run.steps[1].after = {2};
    CHECK(sim::unpack_steps(sim::pack_steps(program.run.steps)).empty());
  }

  TEST_CASE("kernels overlap in different streams only") {
    for (const std::uint32_t side : {1, 2}) {
      Program program;
      const std::uint32_t first = program.queue(Kind::kernel, 1, 1, 1000);
      program.queue(Kind::kernel, 2, 1, 1000);
      program.queue(Kind::kernel, 4, 1, 1000,
                    {program.queue(Kind::kernel, 3, side, 1000, {first})});
      CHECK(program.blamed_by(kernels_overlap(0.5)) == (side == 1 ? 3 : -1));
    }
  }

  TEST_CASE("a time must come from the events next to the work") {
    Program program;
    std::vector<std::uint32_t> events{program.queue(Kind::event_record, 10, 1)};
    for (const Kind kind : {Kind::upload, Kind::kernel, Kind::download}) {
      program.queue(kind, 1, 1, 1000);
      events.push_back(program.queue(Kind::event_record, 10 + events.size(), 1));
    }
    events.push_back(program.queue(Kind::event_record, 14, 2));
    const auto blamed = [&](int start, int stop, Timed timed) {
      Program timing = program;
      timing.time(events[start], events[stop]);
      return timing.blamed_by(events_bracket("ms", timed));
    };
    CHECK(blamed(1, 2, Timed::kernels) == -1);
    CHECK(blamed(0, 3, Timed::kernels_and_copies) == -1);
    CHECK(blamed(0, 2, Timed::kernels) == 10);
    CHECK(blamed(0, 2, Timed::kernels_and_copies) == 12);
    CHECK(blamed(1, 1, Timed::kernels) == 11);
    CHECK(blamed(1, 4, Timed::kernels) == 14);
    CHECK(blamed(2, 1, Timed::kernels) == 8);

    program.time(events[1], events[2]);
    program.run.elapsed_outputs["ms"] *= 1000;
    CHECK(program.blamed_by(events_bracket("ms", Timed::kernels)) == 0);
  }

  TEST_CASE("graphs must do the work, and be launched more often than built") {
    Program program;
    program.queue(Kind::graph_build, 5, sim::Step::on_host, 2);
    for (int step = 0; step < 8; ++step) {
      program.run.steps[program.queue(Kind::kernel, step, 1, 1000)].is_in_graph = step < 6;
    }
    CHECK(program.blamed_by(work_in_graphs(0.75)) == -1);
    CHECK(program.blamed_by(work_in_graphs(0.8)) == 6);
    CHECK(program.blamed_by(graph_nodes_reused(3)) == -1);
    CHECK(program.blamed_by(graph_nodes_reused(4)) == 5);
  }
}
