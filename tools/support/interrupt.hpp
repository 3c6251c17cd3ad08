/// @file
/// Turns Ctrl-C and its kin into an exception, so that destructors get to clean up.
#pragma once

namespace support {

/// Not a `std::exception`: code that recovers from errors must not recover from this.
struct Interrupted {};

/// Catches the signals, and adopts any process that a child of ours leaves behind.
void catch_interrupts();

/// If a signal has come, ends every process that we started and throws `Interrupted`.
void stop_if_interrupted();

/// If a signal has come, dies of it, which is how a calling shell learns to stop too.
void die_if_interrupted();

}  // namespace support
