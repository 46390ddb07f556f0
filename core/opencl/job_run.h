#pragma once

#include "core/model/executor.h"

#include <memory>

namespace ks {

class Workbench;

/// Checks a job's plans and samples them in turns. Opens `bench` if it is not on the job's device, and closes it if the
/// driver fails.
void runJob(std::unique_ptr<Workbench>& bench, const Job& job, const JobSink& sink, const Cancellation& cancellation);

} // namespace ks
