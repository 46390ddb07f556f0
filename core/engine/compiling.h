#pragma once

#include "core/engine/lab.h"

// The requests that build and run nothing. They throw ProblemError.
namespace ks {

void runDraft(const Lab& lab, const DraftRequest& request);
void runListings(const Lab& lab, const CodeRequest& request);

} // namespace ks
