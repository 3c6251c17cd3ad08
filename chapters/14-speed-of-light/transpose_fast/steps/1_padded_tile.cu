// Step: chapter 4's padded tile of 32
#define transpose_padded transpose_fast
#include "../../../../solutions/04-transpose/transpose_padded.cu"
