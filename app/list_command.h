#pragma once

#include "app/console.h"

namespace ks {

ExitStatus listCommand();

} // namespace ks
