// What a fuzz target defines, and what it can use.
//
// Of the files in seeds/<name>/, those called good* must be accepted and those called bad* refused. No input at all may
// crash, hang, or trip a sanitizer. Keep what a fuzzer finds there, under such a name.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::fuzz {

/// The target. It refuses `bytes` by throwing an Error. Any other exception is a finding.
void run(std::string_view bytes);

/// Calls `run`, and returns its refusal, if any.
std::optional<std::string> try_input(std::string_view bytes);

/// Aborts unless it holds.
void require(bool holds, const char* what);

/// The pieces between the `separator`s. There is at least one.
std::vector<std::string> split(std::string_view text, std::string_view separator = "\n");

/// Removes the first line and returns it. It lets one target choose among parsers.
std::string take_line(std::string_view& text);

/// A folder of this process's own, which is removed when it exits.
const std::filesystem::path& scratch_folder();

/// Writes a file in the scratch folder, and returns its path.
std::string write_scratch(const std::string& name, std::string_view bytes);

/// A request about a source in the scratch folder that has `bytes`.
sdk::Request make_request(const std::string& source, std::string_view bytes, const std::string& settings = "{}");

/// The request to process `job`, with outputs in the scratch folder and no inputs.
sdk::ProcessJob make_job_request(const sdk::Request& request, const sdk::Job& job);

/// Throws the first error among the request's diagnostics.
void throw_errors(const sdk::Request& request);

} // namespace assetninja::fuzz
