// Sources for the puppet builder, without the JSON noise. Single quotes stand for double ones.
#pragma once

#include <algorithm>
#include <string>

inline std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

inline std::string product(unsigned sub_id, const std::string& path, const std::string& text,
                           const std::string& more = "") {
    return "{'sub_id': " + std::to_string(sub_id) + ", 'path': '" + path + "', 'text': '" + text + "'" +
           (more.empty() ? "" : ", " + more) + "}";
}

/// A source with one job.
inline std::string job(const std::string& products, const std::string& more = "") {
    return json("{'jobs': [{'key': 'main', 'products': [" + products + "]" + (more.empty() ? "" : ", " + more) + "}]}");
}

/// A source with one job and one product.
inline std::string makes(const std::string& path, const std::string& text, const std::string& more = "") {
    return job(product(0, path, text), more);
}

/// The field for a job dependency.
inline std::string needs(const std::string& source, const std::string& more = "") {
    return "'job_dependencies': [{'source': '" + source + "'" + (more.empty() ? "" : ", " + more) + "}]";
}
