// Step: chapter 9's levels, with their allocations
#define scan_device scan_fast
#include "../../../../solutions/09-scan/scan_device.cu"
