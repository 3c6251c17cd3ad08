/// @file
/// The arguments of AdamW, which adamw and train_step share.
#ifndef WORKBOOK_OPTIMIZER
#define WORKBOOK_OPTIMIZER

/// How the parameters are updated. The comments give the range, and a usual value.
struct AdamSettings {
  float learning_rate;  ///< 0 to 1; 0.001.
  float beta1;          ///< 0.5 to 0.9999; 0.9. The share of the mean gradient that is kept.
  float beta2;          ///< 0.5 to 0.9999; 0.999. The same for the mean square.
  float epsilon;        ///< 1e-10 to 1; 1e-8.
  float weight_decay;   ///< 0 to 1; 0.01.
};

/// Three arrays on the device, each with a float for every parameter of a network.
struct Parameters {
  float* values;
  float* means;    ///< The running mean of each one's gradient.
  float* squares;  ///< The running mean of its square, so never negative.
};

#endif
