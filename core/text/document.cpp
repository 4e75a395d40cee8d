#include <assetninja/document.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace assetninja {

struct Value::Document { // NOLINT(bugprone-exception-escape): about Json's constructor, which does not throw
    Json root;
    std::string text;
    std::string source;
    std::string subject;
};

namespace {

using Event = Json::parse_event_t;
using Route = std::vector<std::string>; ///< The keys and indices that lead from the root to a value.

constexpr int max_depth = 64;

int line_at(std::string_view text, size_t bytes_read) {
    // The parser reads one character past a number, and that can be the end of the line.
    const std::string_view read = text.substr(0, std::max<size_t>(bytes_read, 1) - 1);
    return 1 + static_cast<int>(std::ranges::count(read, '\n'));
}

/// Parses `text`, and calls `visit(depth, event, token, line)` at each token, where `line()` gives its line.
template <typename Visitor>
Json parse_tokens(const std::string& text, Visitor visit) {
    std::istringstream stream(text);
    const auto line = [&] { return line_at(text, stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); };
    const auto on_token = [&](int depth, Event event, const Json& token) {
        visit(depth, event, token, line);
        return true;
    };
    return Json::parse(stream, on_token, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

bool find_route(const Json& from, const Json& target, Route& route) {
    if (&from == &target || !from.is_structured()) {
        return &from == &target;
    }
    for (const auto& item : from.items()) {
        route.push_back(item.key());
        if (find_route(item.value(), target, route)) {
            return true;
        }
        route.pop_back();
    }
    return false;
}

int line_of(const std::string& text, const Route& wanted) {
    int found = 0;
    Route route;
    std::vector<int> next_index; // of each open array; -1 for an object
    parse_tokens(text, [&](int depth, Event event, const Json& token, auto line) {
        if (found != 0 || event == Event::object_end || event == Event::array_end) {
            return;
        }
        route.resize(depth);
        next_index.resize(depth);
        if (event == Event::key) {
            route.back() = token.get<std::string>();
        } else if (depth > 0 && next_index.back() >= 0) {
            route.back() = std::to_string(next_index.back()++);
        }
        next_index.push_back(event == Event::array_start ? 0 : -1);
        found = route == wanted ? line() : 0;
    });
    return found;
}

/// The library's message without its error code and position.
std::string cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    return std::string(message.substr(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3, 200));
}

/// Such as "values.tint.0". Empty for the root itself.
std::string name_within(const Json& root, const Json& value) {
    Route route;
    find_route(root, value, route);
    std::string name;
    for (const std::string& step : route) {
        name.append(name.empty() ? "" : ".").append(step);
    }
    return name;
}

} // namespace

Value::Value(std::shared_ptr<const Document> document, const Json& json)
    : document_(std::move(document)), json_(&json) {}

Value Value::parse(std::string text, std::string source) {
    std::vector<std::set<std::string>> keys_seen(max_depth + 1);
    const auto check = [&](int depth, Event event, const Json& token, auto line) {
        if (depth >= max_depth) {
            throw Error("values are nested more than " + std::to_string(max_depth) + " deep", source, line());
        }
        if (event == Event::object_start) {
            keys_seen[depth + 1].clear();
        } else if (event == Event::key && !keys_seen[depth].insert(token.get<std::string>()).second) {
            throw Error("'" + token.get<std::string>() + "' is given twice", source, line());
        }
    };
    const auto document = std::make_shared<Document>();
    try {
        document->root = parse_tokens(text, check);
    } catch (const Json::parse_error& error) {
        const std::string cause = cause_of(error);
        const bool ends_early = cause.starts_with("unexpected ']'") || cause.starts_with("unexpected '}'");
        throw Error("not valid JSON in UTF-8: " + cause + (ends_early ? note("no comma may follow the last item") : ""),
                    source, line_at(text, error.byte));
    } catch (const Json::exception& error) {
        throw Error(cause_of(error), source);
    }
    document->text = std::move(text);
    document->source = std::move(source);
    return {document, document->root};
}

Value Value::wrap(Json json, std::string subject) {
    const auto document = std::make_shared<Document>(Document{.root = std::move(json), .subject = std::move(subject)});
    return {document, document->root};
}

bool Value::is_null() const {
    return json_->is_null();
}

bool Value::is_boolean() const {
    return json_->is_boolean();
}

bool Value::is_number() const {
    return json_->is_number();
}

bool Value::is_list() const {
    return json_->is_array();
}

bool Value::is_object() const {
    return json_->is_object();
}

const std::string& Value::string() const {
    expect(json_->is_string(), "a string");
    return json_->get_ref<const std::string&>();
}

bool Value::boolean() const {
    expect(json_->is_boolean() || *json_ == 0 || *json_ == 1, "true or false");
    return *json_ == true || *json_ == 1;
}

double Value::number() const {
    expect(json_->is_number(), "a number");
    return json_->get<double>();
}

int64_t Value::integer(int64_t min, int64_t max) const {
    const double value = json_->is_number() ? json_->get<double>() : NAN;
    if (value != std::floor(value) || value < static_cast<double>(min) || value > static_cast<double>(max)) {
        expect(false, "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return json_->get<int64_t>();
}

const std::string& Value::one_of(const std::vector<std::string>& choices) const {
    if (std::ranges::find(choices, string()) == choices.end()) {
        const std::string name = name_within(document_->root, *json_);
        fail("unknown value '" + string() + "'" + (name.empty() ? "" : " for '" + name + "'") +
             spelling_note(string(), choices));
    }
    return string();
}

std::vector<std::string> Value::strings() const {
    if (json_->is_string()) {
        return {string()};
    }
    std::vector<std::string> strings;
    for (const Value& item : items()) {
        strings.push_back(item.string());
    }
    return strings;
}

std::vector<Value> Value::items() const {
    expect(json_->is_array(), "a list");
    std::vector<Value> items;
    items.reserve(json_->size());
    for (const Json& item : *json_) {
        items.push_back({document_, item});
    }
    return items;
}

std::vector<std::pair<std::string, Value>> Value::members() const {
    expect(json_->is_object(), "an object");
    std::vector<std::pair<std::string, Value>> members;
    for (const auto& member : json_->items()) {
        members.emplace_back(member.key(), Value(document_, member.value()));
    }
    return members;
}

std::optional<Value> Value::find(std::string_view key) const {
    expect(json_->is_object(), "an object");
    const auto member = json_->find(key);
    return member == json_->end() ? std::nullopt : std::optional(Value(document_, *member));
}

Value Value::at(std::string_view key) const {
    auto member = find(key);
    if (!member) {
        fail("'" + std::string(key) + "' is missing");
    }
    return std::move(*member);
}

void Value::allow_keys(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : members()) {
        if (key != "$schema" && std::ranges::find(keys, key) == keys.end()) {
            value.fail("unknown key '" + key + "'" + spelling_note(key, keys));
        }
    }
}

Diagnostic Value::diagnostic(Severity severity, const std::string& message) const {
    if (document_->text.empty()) {
        return {severity, document_->subject + ": " + message};
    }
    Route route;
    find_route(document_->root, *json_, route);
    return {severity, message, document_->source, line_of(document_->text, route)};
}

void Value::fail(const std::string& message) const {
    const Diagnostic error = diagnostic(Severity::error, message);
    throw Error(error.message, error.source, error.line);
}

void Value::expect(bool holds, std::string_view what) const {
    if (holds) {
        return;
    }
    const std::string name = name_within(document_->root, *json_);
    const std::string actual = json_->is_array()    ? "a list"
                               : json_->is_object() ? "an object"
                                                    : to_text(*json_).substr(0, 80);
    fail((name.empty() ? "it" : "'" + name + "'") + " must be " + std::string(what) + ", not " + actual);
}

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace assetninja
