// Which files a program and its children use, as strace tells it.
#pragma once

#include "core/process.hpp"

#include <set>

namespace assetninja {

class FileTrace {
public:
    struct Accesses {
        std::set<std::string> read;   ///< Opened or run, and not written by the program itself.
        std::set<std::string> missed; ///< Looked for in vain.
    };

    /// `log_file` is absolute, and is overwritten.
    FileTrace(const Command& command, std::string log_file);

    /// To be run in place of the one that was given.
    const Command& command() const { return command_; }

    /// Those since the previous call, as absolute paths. The program should be idle.
    Accesses take();

    /// Whether `file` is part of the system, a shared library, or installed along with a program that has run.
    bool is_installed(const std::string& file) const;

private:
    void read_call(std::string_view line, Accesses& accesses);

    Command command_;
    std::string log_file_;
    std::set<std::string> written_;
    std::set<std::string> installations_;
};

} // namespace assetninja
