#pragma once

/// Whether so many threads, on the same objects and under every kind of placement, get the results
/// that one does alone.
bool sharing_changes_nothing(int callers);
