#include "harness/cases.hpp"
#include "harness/api/budget_parts.hpp"
#include "harness/api/expected.hpp"
#include "simulation_cases.hpp"
#include "task.hpp"

using namespace harness;
using namespace simulation;

namespace {

constexpr int most_bodies = 65'536;

Shapes shapes() {
  return {length(1, "a body alone"),
          length(2),
          length(3),
          length(6, "pairs of bodies at one point").with("together"),
          length(7, "every other body has no mass").with("dust"),
          length(9, "a small cluster far from the origin").with("far"),
          length(33, "one past a warp"),
          length(255, "one short of a tile of 256"),
          length(256, "one tile of 256"),
          length(257, "one past a tile of 256"),
          length(700).measured(),
          length(4099, "more than shared or constant memory holds").large(),
          length(12'007).gpu_only()};
}

std::vector<Body> bodies_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  const int n = test.shape.count();
  const float middle = flavor == "far" ? 98 : 0;
  const auto coordinate = [&] { return middle + test.random.real(-1, 1); };
  std::vector<Body> bodies(n);
  for (int index = 0; index < n; ++index) {
    bodies[index] = {{coordinate(), coordinate(), coordinate()}, test.random.real(0.5F, 2) / n};
    if (flavor == "together" && index % 2 == 1) bodies[index].position = bodies[index - 1].position;
    if (flavor == "dust" && index % 2 == 1) bodies[index].mass = 0;
  }
  // A loop that ends too soon must show, however many bodies there are.
  bodies.back().mass = 1;
  return bodies;
}

struct Acceleration {
  Vector sum;
  Vector of_magnitudes;
};

Acceleration acceleration_at(Vector position, const std::vector<Body>& bodies, double softening) {
  Acceleration all;
  for (const Body& other : bodies) {
    const Vector offset = widened(other.position) - position;
    const double square = dot(offset, offset) + softening * softening;
    const Vector pull = other.mass / (square * std::sqrt(square)) * offset;
    all = {all.sum + pull, all.of_magnitudes + magnitudes(pull)};
  }
  return all;
}

/// An array of structs as floats, before and after the step.
struct Cells {
  std::vector<float> before;
  Expected after;

  void add(float old, double fresh, double tolerance) {
    before.push_back(old);
    after.add(fresh, tolerance);
  }
  void add(Vec3 old, Vector fresh, Vector tolerance) {
    add(old.x, fresh.x, tolerance.x);
    add(old.y, fresh.y, tolerance.y);
    add(old.z, fresh.z, tolerance.z);
  }
  Argument<float*> named(const char* name) const {
    return in_place(name, before, after.values).within_each(after.tolerances);
  }
};

/// Without tiles, each warp loads every body: 0.5, and 0.1 for the threads' own bodies. Tiles of 64
/// halve the first part.
Budget blocks_share_loads(double n) {
  const Budget few_loads =
      at_most(0.45, {.title = "too many global loads",
                     .unit = "bytes loaded for each pair of bodies",
                     .advice = "Every thread needs every body. Let a block load a tile of them "
                               "into shared memory, and let all its threads use that.",
                     .count = &sim::Counters::global_load_bytes});
  return [=](Measurement run) {
    run.elements = n * n;
    return few_loads(run);
  };
}

}  // namespace

TEST_CASE("nbody_step") {
  for_each_case(shapes(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<Body> bodies = bodies_for(test);
    const float time_step = test.random.real(0.2F, 0.5F);
    const float softening = test.random.real(0.1F, 0.3F);
    // A pull takes at most 32 roundings, with `rsqrtf` cubed, and each addition takes one more.
    const double error_per_magnitude = (32 + n) * roundoff;
    const auto speed = [&] { return test.random.real(-0.5F, 0.5F); };
    Cells places;
    Cells velocities;
    for (const Body& body : bodies) {
      const Vec3 old = {speed(), speed(), speed()};
      const Vector position = widened(body.position);
      const Acceleration acceleration = acceleration_at(position, bodies, softening);
      const Vector velocity = widened(old) + time_step * acceleration.sum;
      const Vector error =
          error_per_magnitude * (magnitudes(widened(old)) + time_step * acceleration.of_magnitudes);
      velocities.add(old, velocity, error);
      places.add(body.position, position + time_step * velocity,
                 2 * time_step * error + 4 * roundoff * magnitudes(position));
      places.add(body.mass, body.mass, 0);
    }
    test.call<decltype(nbody_step)>(places.named("bodies").as<Body>(),
                                    velocities.named("velocities").as<Vec3>(), n, time_step,
                                    softening);
    // A thread may read every body, so there is no bound on its share.
    test.require(
        {own_kernels(), spread_over_threads(128, parts::any_share), blocks_share_loads(n)});
  });
  largest_case(length(most_bodies), [](Case& test) {
    test.call<decltype(nbody_step)>(vast_in_place<float>("bodies", 4 * most_bodies, 1).as<Body>(),
                                    vast_in_place<float>("velocities", 3 * most_bodies).as<Vec3>(),
                                    most_bodies, 0.1F, 0.1F);
  });
}
