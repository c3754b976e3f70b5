#pragma once

namespace weft {

/// From now on Ctrl-C, SIGTERM and SIGHUP only set a flag. Another one, a second or more later, ends a program that is
/// stuck. Where SIGHUP is ignored, as under `nohup`, it stays so.
void catchInterrupts();

/// Sets the flag that `interrupted` reads, as Ctrl-C would.
void requestInterrupt();

/// Whether the user has asked the program to stop since `catchInterrupts`.
[[nodiscard]] bool interrupted();

} // namespace weft
