#include "inspect/explain/json.hpp"

namespace assetninja {

void write_json(const Reasons& reasons, JsonWriter& json) {
    json.objects(reasons, [&](const Reason& reason) {
        json.key("depth").number(reason.depth);
        json.key("source").text(reason.job->source->path.text());
        json.key("kind").text(reason.kind);
        if (!reason.subject.empty()) {
            json.key("subject").text(reason.subject);
        }
        if (reason.sub_id) {
            json.key("sub_id").number(format_as(*reason.sub_id));
        }
        json.key("text").text(reason.text);
    });
}

void write_members(const Diagnostic& diagnostic, JsonWriter& json) {
    json.key("severity").text(diagnostic.severity == Severity::error ? "error" : "warning");
    json.key("file").text(diagnostic.source);
    json.key("line").number(diagnostic.line);
    json.key("message").text(diagnostic.message);
}

void write_json(std::span<const Diagnostic> diagnostics, JsonWriter& json) {
    json.objects(diagnostics, [&](const Diagnostic& diagnostic) { write_members(diagnostic, json); });
}

} // namespace assetninja
