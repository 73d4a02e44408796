// The worker's side of the protocol in docs/worker.md.
#pragma once

namespace strbench {

// Answers the one request on standard input. A bad request throws.
void serve();

}  // namespace strbench
