// An FBX scene is a flat list of objects with properties, and a list of connections. Each connection plugs one object
// into another, or into one of its properties: a mesh into a node, a node into its parent, a texture into a colour.
#pragma once

#include "builders/model/fbx/records.hpp"

#include <glm/vec3.hpp>

#include <deque>
#include <unordered_map>

namespace assetninja::model::fbx {

/// A record `P`, whose fields are a name, a type, a second type, flags, and then the value.
class Property {
public:
    explicit Property(const Record* record = nullptr) : record_(record) {}

    explicit operator bool() const { return record_ != nullptr; }
    std::string name() const { return record_->field(0).text(); }
    std::string type() const { return record_->field(1).text(); }
    std::string flags() const { return record_->field(3).text(); }

    /// How many fields the value has.
    size_t size() const;
    const Field& value(size_t part = 0) const { return record_->field(first_value + part); }

    /// These return `otherwise` for a property that is missing, or that is not a finite number.
    double number(double otherwise = 0, size_t part = 0) const;
    glm::dvec3 vector(double otherwise = 0) const;

    bool flag(bool otherwise) const { return number(otherwise ? 1 : 0) != 0; }
    std::string text() const { return record_ != nullptr ? value().text() : ""; }

private:
    static constexpr size_t first_value = 4;

    const Record* record_;
};

class Properties {
public:
    Properties() = default;

    /// Takes the list of `owner`. What that lacks comes from `defaults`, which must outlive this.
    explicit Properties(const Record& owner, const Properties* defaults = nullptr);

    Property operator[](std::string_view name) const;

    /// It does not look at the defaults.
    Property own(std::string_view name) const;
    const std::vector<const Record*>& all_own() const { return sorted_; }

private:
    std::vector<const Record*> sorted_; ///< By name.
    const Properties* defaults_ = nullptr;
};

struct Object;

struct Connection {
    const Object* other = nullptr;
    std::string_view property; ///< That which is plugged into. It is empty for the object as a whole.
};

struct Object {
    const Record* record = nullptr;
    std::string_view kind;    ///< Such as "Model" or "Deformer".
    std::string_view subkind; ///< Such as "Mesh" or "Skin".
    std::string name;         ///< It is UTF-8.
    Properties properties;
    std::vector<Connection> inputs;  ///< What is plugged into it, in the file's order.
    std::vector<Connection> outputs; ///< What it is plugged into.

    const Record& operator[](std::string_view child) const { return (*record)[child]; }

    /// The inputs of one kind that are plugged into the object as a whole. An empty `of_subkind` stands for any.
    std::vector<const Object*> parts(std::string_view of_kind, std::string_view of_subkind = {}) const;

    /// Returns the first of those, or null.
    const Object* part(std::string_view of_kind, std::string_view of_subkind = {}) const;
};

class File {
public:
    explicit File(std::string bytes);
    File(const File&) = delete;

    int64_t version() const { return tree_.version; }

    std::deque<Object> objects; ///< The first is the root node, which the file only implies.
    Properties settings;
    bool is_from_blender = false;
    double metres_per_unit = 0.01;
    double ticks_per_second = 46'186'158'000;

private:
    void read_objects();

    std::string bytes_;
    Tree tree_;
    std::unordered_map<std::string_view, Properties> defaults_; ///< By the kind of object.
};

/// Replaces the bytes that are not UTF-8, since old exporters write names in their system's encoding.
std::string as_utf8(const std::string& text);

} // namespace assetninja::model::fbx
