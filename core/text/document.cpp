#include <assetninja/document.hpp>

#include <assetninja/limits.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace assetninja {

struct Value::Document { // NOLINT(bugprone-exception-escape): about Json's constructor, which does not throw
    Json root;
    std::string text;
    std::string source;
    std::string subject;
};

namespace {

using Route = std::vector<std::string>; ///< The keys and indices that lead from the root to a value.

int line_at(std::string_view text, size_t bytes_read) {
    // The parser reads one character past a number, and that can be the end of the line.
    const std::string_view read = text.substr(0, std::max<size_t>(bytes_read, 1) - 1);
    return 1 + static_cast<int>(std::ranges::count(read, '\n'));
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

/// Returns the library's message without its error code and position.
std::string cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    return std::string(message.substr(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3, 200));
}

/// Builds a document's values. The library's own parser takes a repeated key, and with a callback to refuse one it
/// needs quadratic time for a list of objects.
class Reader final : public nlohmann::json_sax<Json> {
public:
    Reader(const std::string& text, const std::string& source) : text_(text), source_(source), stream_(text) {}

    Json read() {
        Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        return std::move(root_);
    }

    /// Returns the line of the value at `route`. It parses only as far as that value, or its key.
    int find_line(const Route& route) {
        wanted_.emplace();
        for (const std::string& step : route) {
            wanted_->push_back(step);
        }
        read();
        return line();
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; } // text has none
    bool start_object(size_t /*size*/) override { return open(Json::object()); }
    bool start_array(size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override {
        const auto [member, is_new] = open_.back()->emplace(key, nullptr);
        if (!is_new) {
            throw Error("'" + key + "' is given twice", source_, line());
        }
        slot_ = &*member;
        return goes_on();
    }

    bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) override {
        std::string cause = cause_of(error);
        if (cause.starts_with("unexpected ']'") || cause.starts_with("unexpected '}'")) {
            cause += note("no comma may follow the last item");
        } else if (text_.find('\0') != std::string::npos) {
            cause = "it has zero bytes" + note("if it is UTF-16, save it as UTF-8");
        }
        throw Error("not valid JSON in UTF-8: " + cause, source_, line_at(text_, position));
    }

private:
    int line() { return line_at(text_, stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); }
    bool goes_on() const { return !wanted_ || !root_.contains(*wanted_); }

    bool add(Json value) {
        if (!open_.empty() && open_.back()->is_array()) {
            slot_ = &open_.back()->emplace_back();
        }
        *slot_ = std::move(value);
        return goes_on();
    }

    bool open(Json empty) {
        if (open_.size() == max_nesting) {
            throw Error("values are nested more than " + std::to_string(max_nesting) + " deep", source_, line());
        }
        const bool result = add(std::move(empty));
        open_.push_back(slot_);
        return result;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    const std::string& text_;
    const std::string& source_;
    std::istringstream stream_;
    std::optional<Json::json_pointer> wanted_;
    Json root_;
    Json* slot_ = &root_;     ///< Where the latest value, or the next member's, goes.
    std::vector<Json*> open_; ///< The lists and objects that enclose that value.
};

/// Returns text such as "values.tint.0". The result is empty for the root itself.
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
    const auto document = std::make_shared<Document>();
    document->root = Reader(text, source).read();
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
    return {severity, message, document_->source, Reader(document_->text, document_->source).find_line(route)};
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
