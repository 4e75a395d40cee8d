#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::command {

/// Declares source dependencies by the paths that the program knows them by.
class Declarer {
public:
    /// The program runs in `folder`, and writes its outputs into `staging`.
    Declarer(sdk::ProcessJob& request, std::string folder, const std::string& staging);

    /// Where nothing observes the program, what its arguments name is the best guess at what it reads.
    void declare_named_files(const std::string& argument);

    void declare_listed_files(const std::string& depfile);

private:
    /// Returns false for one of the job's own files. Those are in its key already, or mean nothing to a later build.
    bool declare(std::string_view path);

    sdk::ProcessJob& request_;
    std::string folder_;
    std::string staging_;
    std::string scratch_;
    std::set<std::string> own_;
};

} // namespace assetninja::command
