// The names and texts of errors, which are those of the installed toolkit.
#include <cuda_runtime_api.h>

namespace {

struct ErrorWords {
  int error;
  const char* name;
  const char* text;
};

constexpr ErrorWords known_errors[] = {
#include "error_words.inc"
};

ErrorWords words_for(int error) {
  for (const ErrorWords& words : known_errors) {
    if (words.error == error) return words;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return words_for(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return words_for(error).text; }
