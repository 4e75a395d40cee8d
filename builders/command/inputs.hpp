// A job's inputs, in the forms that a program can be given them.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::command {

struct InputFile {
    std::string path; ///< This is its path as a product.
    std::string file;
    bool is_superseded = false; ///< It is an intermediate, and what is made of it is among the inputs too.
};

/// Returns the inputs in their order. In place of a bundle are its files, which this writes into the job's scratch
/// folder.
std::vector<InputFile> list_inputs(const sdk::ProcessJob& request);

/// Leaves out the superseded inputs, and sorts the others by path. Throws if two have one path.
std::vector<InputFile> arrange_as_tree(std::vector<InputFile> inputs);

/// Copies the inputs to their paths in a new `folder`. All get the same time and permissions, so that an archive of
/// them is the same in every build.
void stage_tree(const std::vector<InputFile>& tree, const std::string& folder);

} // namespace assetninja::command
