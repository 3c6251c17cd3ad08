#include <string>

#include "harness/api/budget_parts.hpp"
#include "harness/cases.hpp"
#include "reference.hpp"

using namespace harness;
using namespace simulation;

namespace {

constexpr int longest = 8192;
constexpr Sphere ground = {{0, -40, 0}, 40, {0.80F, 0.78F, 0.70F}};

Shapes shapes() {
  return {matrix(1, 1, "a single pixel"),
          matrix(2, 3, "no spheres").with("empty"),
          matrix(7, 9, "one sphere").with("one"),
          matrix(8, 9, "a sphere behind the eye").with("behind"),
          matrix(9, 10, "three spheres in a line of sight").with("hidden"),
          matrix(10, 12, "a sphere above the ground").with("shadow"),
          matrix(2, 33, "one column past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(16, 32, "whole blocks"),
          matrix(33, 49, "one past whole blocks"),
          matrix(270, 480).with("spiral").measured().optimised_only(),
          matrix(24, 40, "the most spheres allowed").with("crowd").large(),
          matrix(5, longest, "the widest allowed").large(),
          matrix(longest, 5, "the tallest allowed").large()};
}

/// Balls that grow and change their colour as they wind round a large one.
std::vector<Sphere> spiral() {
  constexpr int balls = 16;
  std::vector<Sphere> spheres = {ground, {{0, 1.1F, 0}, 1.1F, {1, 1, 1}}};
  for (int ball = 0; ball < balls; ++ball) {
    const double angle = 0.42 * ball - 1.1;
    const double radius = 0.62 - 0.028 * ball;
    const double reach = 2.1 + 0.07 * ball;
    const Vector outwards = unit({reach * std::cos(angle), ground.radius, reach * std::sin(angle)});
    const auto part = [&](int third) { return 0.56 + 0.44 * std::cos(angle + 2.094 * third); };
    spheres.push_back({narrowed(widened(ground.centre) + (ground.radius + radius) * outwards),
                       static_cast<float>(radius), narrowed({part(0), part(1), part(2)})});
  }
  return spheres;
}

/// All lie within 5 of the origin, but for the ground, and the eye is further off.
std::vector<Sphere> spheres_for(Case& test, Vector eye) {
  const std::string& flavor = test.shape.flavor;
  Random& random = test.random;
  const auto sphere = [&](Vector centre, float radius) {
    return Sphere{narrowed(centre),
                  radius,
                  {random.real(0.2F, 1), random.real(0.2F, 1), random.real(0.2F, 1)}};
  };
  if (flavor == "empty") return {};
  if (flavor == "spiral") return spiral();
  if (flavor == "one") return {sphere({}, 2)};
  if (flavor == "behind") return {sphere(2 * eye, 4), sphere({}, 1.5F)};
  if (flavor == "hidden") return {sphere({}, 2), sphere(0.4 * eye, 0.6F), sphere(-0.5 * eye, 4)};
  if (flavor == "shadow") return {sphere({0, 2, 0}, 1.5F), ground};

  const bool is_crowd = flavor == "crowd";
  std::vector<Sphere> spheres(is_crowd ? 1023 : random.integer(3, 7));
  for (Sphere& one : spheres) {
    one = sphere({random.real(-2, 2), random.real(0, 2), random.real(-2, 2)},
                 is_crowd ? random.real(0.1F, 0.15F) : random.real(0.4F, 1.2F));
  }
  spheres.push_back(ground);
  return spheres;
}

/// Looks at the origin. The longer side of the picture spans about 50 degrees.
Camera camera_at(Vector eye, int rows, int cols) {
  const double pixel = 0.95 / std::max(rows, cols);
  const Vector forward = unit(Vector{} - eye);
  const Vector right = pixel * unit(cross(forward, {0, 1, 0}));
  const Vector down = cross(forward, right);
  const Vector corner = forward - (cols - 1) / 2.0 * right - (rows - 1) / 2.0 * down;
  return {narrowed(eye), narrowed(corner), narrowed(right), narrowed(down)};
}

struct Picture {
  std::vector<unsigned char> bytes;
  std::vector<double> tolerances;
  int doubtful_pixels = 0;
};

Picture traced(const Tracer& tracer, const Camera& camera, int rows, int cols) {
  Picture picture;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      const Vector direction =
          widened(camera.corner) + col * widened(camera.right) + row * widened(camera.down);
      const Shade shade = tracer.shade_along({widened(camera.eye), unit(direction)});
      for (const double part : {shade.colour.x, shade.colour.y, shade.colour.z}) {
        picture.bytes.push_back(static_cast<unsigned char>(std::lround(255 * part)));
        picture.tolerances.push_back(1.5 + 255 * shade.error);
      }
      if (255 * shade.error > 4) ++picture.doubtful_pixels;
    }
  }
  return picture;
}

auto as_argument(const std::vector<Sphere>& spheres, const Scene& scene) {
  std::vector<float> cells;
  for (const auto& [centre, radius, colour] : spheres) {
    cells.insert(cells.end(), {centre.x, centre.y, centre.z, radius, colour.x, colour.y, colour.z});
  }
  return members<Scene>(
      member(&Scene::spheres, input("spheres", cells).describing_layout().as<Sphere>()),
      member(&Scene::count, spheres.size()), member(&Scene::sun, scene.sun),
      member(&Scene::sky, scene.sky));
}

}  // namespace

TEST_CASE("ray_trace") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const bool is_spiral = test.shape.flavor == "spiral";
    const auto varied = [&](double usual, float by) {
      return is_spiral ? usual : usual + test.random.real(-by, by);
    };
    const Vector eye = {varied(0, 4), varied(3.2, 1), varied(8.4, 1)};
    const Vector sun = unit({varied(-0.7, 0.3F), 0.8, varied(0.35, 0.3F)});
    const Scene scene = {nullptr, 0, narrowed(sun),
                         narrowed({varied(0.55, 0.2F), varied(0.75, 0.2F), 0.95})};
    const std::vector<Sphere> spheres = spheres_for(test, eye);
    const Camera camera = camera_at(eye, rows, cols);
    const Picture picture = traced(Tracer(spheres, scene), camera, rows, cols);
    // The allowance for rounding must leave nearly all of the picture to be judged.
    if (is_spiral) CHECK(picture.doubtful_pixels < rows * cols / 50);

    test.call<decltype(ray_trace)>(
        as_argument(spheres, scene), camera,
        output("picture", picture.bytes).as_colour_picture(cols).within_each(picture.tolerances),
        rows, cols);
    // A thread reads every sphere, so there is no bound on its share.
    test.require({own_kernels(), spread_over_threads(2048, parts::any_share)});
  });
  largest_case(matrix(longest, longest), [](Case& test) {
    test.call<decltype(ray_trace)>(as_argument({ground}, {nullptr, 0, {0, 1, 0}, {1, 1, 1}}),
                                   camera_at({0, 3, 8}, longest, longest),
                                   vast_output<unsigned char>("picture", 3 * longest * longest),
                                   longest, longest);
  });
}
