// The colour of a pixel, and how far from it an honest answer in floats can be.
//
// Each ray carries bounds on the errors of its origin and its direction. They give each sphere a
// range of distances, and say whether an answer must meet it, may meet it or cannot.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "simulation_cases.hpp"
#include "task.hpp"

namespace simulation {

/// No formula for a direction or a distance takes as many roundings of its largest term.
constexpr double formula_error = 32 * roundoff;
/// Many answers start a shadow's ray about half as far off the surface.
constexpr double allowed_offset = 0.002;
constexpr double ambient = 0.25;

struct Beam {
  Vector origin;
  Vector direction;
  double origin_error = 0;
};

struct Meeting {
  double distance = INFINITY;  ///< To where the exact ray enters the sphere.
  double earliest = 0;         ///< The range in which an answer may find that.
  double latest = 0;
  bool is_possible = false;
  bool is_certain = false;
};

inline Meeting meeting_of(const Beam& beam, const Sphere& sphere) {
  const Vector to_centre = widened(sphere.centre) - beam.origin;
  const double span = dot(to_centre, to_centre);
  const double radius_squared = 1.0 * sphere.radius * sphere.radius;
  const double along = dot(to_centre, beam.direction);
  const double miss_squared = std::max(span - along * along, 0.0);
  const double half_chord_squared = radius_squared - miss_squared;

  // How far the centre may seem to lie from its place, and what that and rounding do to the square.
  const double drift = beam.origin_error + formula_error * std::sqrt(span);
  const double error =
      (2 * std::sqrt(miss_squared) + drift) * drift + formula_error * (span + radius_squared);
  if (half_chord_squared + error < 0) return {};
  const double longest = std::sqrt(half_chord_squared + error);
  const double shortest = std::sqrt(std::max(half_chord_squared - error, 0.0));

  Meeting meeting{.earliest = along - drift - longest, .latest = along + drift - shortest};
  meeting.is_possible = along + drift + longest > 0;  // Some answers count leaving a sphere, too.
  meeting.is_certain = shortest > 0 && meeting.earliest > 0;
  if (half_chord_squared >= 0 && along > std::sqrt(half_chord_squared)) {
    meeting.distance = along - std::sqrt(half_chord_squared);
  }
  return meeting;
}

struct Shade {
  Vector colour;
  double error = 0;  ///< For each part. With 1, any byte passes.
};

class Tracer {
 public:
  Tracer(const std::vector<Sphere>& spheres, const Scene& scene)
      : spheres_(spheres), sun_(widened(scene.sun)), sky_(widened(scene.sky)) {}

  Shade shade_along(const Beam& beam) const {
    const Sphere* nearest = nullptr;
    Meeting first;
    for (const Sphere& sphere : spheres_) {
      const Meeting meeting = meeting_of(beam, sphere);
      if (meeting.distance >= first.distance) continue;
      nearest = &sphere;
      first = meeting;
    }
    Shade shade = nearest == nullptr ? Shade{sky_} : shade_on(*nearest, beam, first);
    for (const Sphere& sphere : spheres_) {
      const Meeting meeting = &sphere == nearest ? Meeting{} : meeting_of(beam, sphere);
      const bool may_be_first = nearest == nullptr || meeting.earliest <= first.latest;
      if (meeting.is_possible && may_be_first) shade.error = 1;
    }
    return shade;
  }

 private:
  Shade shade_on(const Sphere& sphere, const Beam& beam, const Meeting& meeting) const {
    const Vector point = beam.origin + meeting.distance * beam.direction;
    const double point_error =
        meeting.latest - meeting.earliest + formula_error * (norm(beam.origin) + meeting.distance);
    const double facing = std::max(dot(unit(point - widened(sphere.centre)), sun_), 0.0);

    bool is_shaded = false;
    bool may_be_shaded = false;
    bool must_be_shaded = false;
    for (const Sphere& other : spheres_) {
      if (&other == &sphere) continue;
      const Meeting shadow = meeting_of({point, sun_, point_error + allowed_offset}, other);
      is_shaded = is_shaded || std::isfinite(shadow.distance);
      may_be_shaded = may_be_shaded || shadow.is_possible;
      must_be_shaded = must_be_shaded || shadow.is_certain;
    }
    const double sunlight = is_shaded ? 0 : facing;
    const double sunlight_error =
        2 * point_error / sphere.radius + (may_be_shaded && !must_be_shaded ? facing : 0);
    return {(ambient + (1 - ambient) * sunlight) * widened(sphere.colour),
            meeting.is_certain ? std::min((1 - ambient) * sunlight_error, 1.0) : 1};
  }

  const std::vector<Sphere>& spheres_;
  Vector sun_;
  Vector sky_;
};

}  // namespace simulation
