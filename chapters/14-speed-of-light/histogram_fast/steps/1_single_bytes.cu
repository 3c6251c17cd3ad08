// Step: chapter 7's one copy in shared memory, with a byte for each load
#define histogram_shared histogram_fast
#include "../../../../solutions/07-atomics/histogram_shared.cu"
