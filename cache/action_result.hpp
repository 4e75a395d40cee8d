// The part of Bazel's ActionResult message (build.bazel.remote.execution.v2) that an entry travels in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assetninja {

struct ActionResult {
    struct OutputFile {
        std::string path;
        std::string sha256;
        uint64_t size = 0;
    };

    std::vector<OutputFile> output_files;
    std::string stdout_raw;
};

std::string encode_action_result(const ActionResult& result);

/// Skips the fields that a server has added. Returns nothing if the message is malformed or a digest is no SHA-256.
std::optional<ActionResult> decode_action_result(const std::string& bytes);

} // namespace assetninja
