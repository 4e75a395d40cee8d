#pragma once

#include <string_view>

/// Gives `bytes` to every reader, and uses what each returns as a game would. Returns how many accepted them.
/// It aborts if a reader breaks a promise, as with a view that leaves the bytes.
int inspect(std::string_view bytes);
