#pragma once

#include <string>

namespace assetninja {

/// While this object lives, the standard output of this process, and of the programs that it starts, goes into a file.
class StandardOutputToFile {
public:
    /// Makes or empties the file. Throws if it cannot.
    explicit StandardOutputToFile(const std::string& path);
    StandardOutputToFile(const StandardOutputToFile&) = delete;
    ~StandardOutputToFile();

private:
    int original_;
};

} // namespace assetninja
