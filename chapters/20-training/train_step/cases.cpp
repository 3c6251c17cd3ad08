#include "harness/api/budget_parts.hpp"
#include "reference.hpp"

using namespace training;

namespace {

constexpr int widest = 512;
constexpr int most_rows = 4096;

Network network_of(const Shape& shape) {
  const int hidden = shape.cols;
  if (shape.flavor == "least") return {1, hidden, 1};
  if (shape.flavor == "digits") return {24, hidden, 10};
  if (shape.flavor == "wide") return {35, hidden, 259};
  if (shape.flavor == "widest") return {widest, hidden, widest};
  return {2, hidden, 3};
}

/// The case `ROWSxHIDDEN`. Its flavour chooses the other two widths, or the data.
Shape sizes(int rows, int hidden, const std::string& flavor = "", const std::string& note = "") {
  const Shape shape = flavor.empty() ? matrix(rows, hidden) : matrix(rows, hidden).with(flavor);
  const Network network = network_of(shape);
  return shape.labelled(
      "rows = " + std::to_string(rows) + ", features = " + std::to_string(network.features) +
      ", hidden = " + std::to_string(hidden) + ", classes = " + std::to_string(network.classes) +
      (note.empty() ? "" : ", " + note));
}

Shapes shapes() {
  return {sizes(1, 1, "least"),
          sizes(1, 5, "first", "step 1"),
          sizes(1, 6, "open", "no value is cut off by the ReLU"),
          sizes(2, 4),
          sizes(4, 5),
          sizes(4, 6, "bold", "logits in the hundreds"),
          sizes(5, 7, "flat", "rows of z with equal values"),
          sizes(3, 33),
          sizes(65, 8),
          sizes(3, 17, "wide"),
          sizes(2, 257),
          sizes(64, 48, "digits").measured(),
          sizes(2, widest, "widest").large(),
          sizes(most_rows, 5).large()};
}

std::vector<float> values_for(Case& test, Network network) {
  const std::string& flavor = test.shape.flavor;
  std::vector<float> values;
  const auto add = [&](int count, float low, float high) {
    for (int index = 0; index < count; ++index) values.push_back(test.random.real(low, high));
  };
  const float w1_size = 1 / std::sqrt(static_cast<float>(network.features));
  const float w2_size = flavor == "bold" ? 10 : 2 / std::sqrt(static_cast<float>(network.hidden));
  const float bias = flavor == "bold" ? 9 : flavor == "open" ? 4 : 0;
  add(network.features * network.hidden, -w1_size, w1_size);
  add(network.hidden, 0.5F, 1.5F);
  add(network.hidden, bias - 0.5F, bias + 0.5F);
  add(network.hidden * network.classes, -w2_size, w2_size);
  return values;
}

template <class X, class Labels>
auto batch_of(X x, Labels labels, int rows) {
  return members<Batch>(member(&Batch::x, std::move(x)), member(&Batch::labels, std::move(labels)),
                        member(&Batch::rows, rows));
}

}  // namespace

TEST_CASE("train_step") {
  for_each_case(shapes(), [](Case& test) {
    const std::string& flavor = test.shape.flavor;
    const int rows = test.shape.rows;
    const Network network = network_of(test.shape);
    std::vector<float> x = test.random.floats(rows * network.features, -1, 1);
    if (flavor == "flat") std::fill_n(x.begin(), 2 * network.features, 0);
    const std::vector<int> labels = test.random.ints(rows, 0, network.classes - 1);
    const int step = flavor == "first" ? 1 : test.random.integer(2, 12);
    const Optimizer optimizer(test.random, values_for(test, network), 0.05F, step);

    Backpropagation backpropagation(network, optimizer.values);
    Sum losses;
    for (int row = 0; row < rows; ++row) {
      losses.add(backpropagation.add_example(row_of(x, row, network.features), labels[row], rows));
    }
    test.call<decltype(train_step)>(
        network, optimizer.updated_by(backpropagation.gradients()),
        batch_of(input("x", x).as_matrix(network.features), input("labels", labels), rows),
        optimizer.settings, step);
    expect_loss(test, losses);
    test.require({own_kernels(), spread_over_threads(256, parts::any_share)});
  });
  largest_case(sizes(most_rows, widest, "widest"), [](Case& test) {
    test.call<decltype(train_step)>(
        network_of(test.shape), vast_parameters(2 * widest * widest + 2 * widest),
        batch_of(vast_input<float>("x", most_rows * widest, 1),
                 input("labels", std::vector<int>(most_rows)), most_rows),
        usual_settings, 1);
    test.expect_returned(0.0F);
  });
}
