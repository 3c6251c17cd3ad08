#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int body_floats = 4;
constexpr int axes = 3;
constexpr float softening = 0.1f;

/// Coordinates and masses alike.
struct Fractions {
  __device__ float operator()(std::uint64_t bits) const { return fabsf(Floats()(bits)); }
};

struct NewVelocity {
  const float* bodies;
  const float* velocities;
  int n;
  float time_step;

  __device__ float operator()(std::size_t index) const {
    const float* own = bodies + index / axes * body_floats;
    const int axis = index % axes;
    double acceleration = 0;
    for (const float* other = bodies; other != bodies + n * body_floats; other += body_floats) {
      const float distance =
          norm4df(other[0] - own[0], other[1] - own[1], other[2] - own[2], softening);
      acceleration += other[axes] * (other[axis] - own[axis]) / (distance * distance * distance);
    }
    return velocities[index] + time_step * acceleration;
  }
};

struct Moved {
  const float* bodies;
  const float* velocities;
  float time_step;

  __device__ float operator()(std::size_t index) const {
    const int axis = index % body_floats;
    if (axis == axes) return bodies[index];
    return bodies[index] + time_step * velocities[index / body_floats * axes + axis];
  }
};

void describe_step(Trial& trial, const Size& size) {
  const int n = size.side;
  const float time_step = 1.0f / n;  // So a velocity changes by about 1.
  const float* old_bodies = trial.input<float>("old bodies", body_floats * n, Fractions());
  const float* old_velocities = trial.input<float>("old velocities", axes * n, Floats());
  float* fresh = trial.scratch<float>(axes * n);
  const auto accelerated = [=](float* wanted) {
    tabulate(fresh, axes * n, NewVelocity{old_bodies, old_velocities, n, time_step});
    tabulate(wanted, axes * n, SameAs<float>{fresh});
  };
  const auto moved = [=](float* wanted) {
    tabulate(wanted, body_floats * n, Moved{old_bodies, fresh, time_step});
  };
  // A sum of this length in floats is off by up to about 1e-4, and a missing tile by ten times
  // that.
  float* velocities =
      trial.in_place<float>("velocities", old_velocities, axes * n, accelerated, 3e-4f);
  float* bodies = trial.in_place<float>("bodies", old_bodies, body_floats * n, moved, 1e-6f);
  trial.call(bodies, velocities, n, time_step, softening);
  constexpr double operations_per_pair = 19;  // The root counts as one.
  trial.flops = operations_per_pair * n * n;
}

Benchmark bench::declare() { return {"Move bodies", {}, {length(65'536)}, describe_step}; }
