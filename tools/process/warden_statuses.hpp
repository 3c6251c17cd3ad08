/// @file
/// How the warden's exit status tells what became of its command.
#pragma once

namespace process {

/// The limit for which a command was stopped. Each is an exit status.
enum class Limit { none = 0, processor = 120, idle, memory, processes, disk };

constexpr int first_limit_status = static_cast<int>(Limit::processor);
constexpr int last_limit_status = static_cast<int>(Limit::disk);
/// A signal is added to this, as in a shell.
constexpr int signal_status = 128;
constexpr int last_signal_status = signal_status + 64;

constexpr int most_tasks = 64;  ///< Processes and threads together.

/// Starts every complaint of the warden's own.
constexpr const char* warden_signature = "warden: ";

}  // namespace process
