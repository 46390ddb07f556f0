#pragma once

#include "core/authoring/search.h"

namespace ks {

/// Where each work-item does several rows or columns of a tile, a macro usually gives the work-group's shorter side.
void fitGroupToTile(Search& search);

/// A kernel that adds up the rows of a matrix may be written for one work-group along each row.
void confineAlongRows(Search& search);

/// The last step of a scan or a reduction is written for one work-group, and several would all do its work.
/// Returns whether the guess was changed.
bool confineToOneGroup(Search& search);

/// Doubles each stride for as long as that uncovers more bytes, which means that its rows still overlapped.
void separateRows(Search& search);

/// A launch in one dimension may cover a whole tensor, as with `i < batch * height * width * channels`. If all of these
/// followed the size, their product would overflow. So two do, and the launch is as long as the product.
void coverProduct(Search& search);

/// A loop that steps by the global size would run only once in a launch as long as the size, and an edit that breaks
/// it would match the original. So the launch is shortened if it still gets through all the data.
void shareOutLoop(Search& search);

/// Launches more work-items than the size, to see whether the kernel turns them away, or has work for them.
void findGuards(Search& search);

} // namespace ks
