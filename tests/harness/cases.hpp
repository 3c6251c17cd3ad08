/// @file
/// The one header that an exercise's `cases.cpp` needs. See docs/writing-exercises.md.
#pragma once

#include <doctest/doctest.h>

#include "harness/api/arguments.hpp"
#include "harness/api/budgets.hpp"
#include "harness/api/case.hpp"
#include "harness/api/data_file.hpp"
#include "harness/api/order_budgets.hpp"
#include "harness/api/reference.hpp"
#include "harness/api/shape.hpp"
