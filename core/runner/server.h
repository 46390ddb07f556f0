#pragma once

namespace ks {

/// The runner's end: serves requests on standard input and output. Ends the process when the input closes, even in the
/// middle of a kernel.
[[noreturn]] void serveRequests();

} // namespace ks
