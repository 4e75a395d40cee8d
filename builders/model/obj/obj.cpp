#include "builders/model/obj/obj.hpp"

#include "builders/common/sources.hpp"
#include "builders/common/unicode.hpp"
#include "builders/model/obj/geometry.hpp"
#include "builders/model/obj/mtl.hpp"
#include "builders/model/references.hpp"

namespace assetninja::model {
namespace {

/// The statements of the specification.
const std::vector<std::string>& obj_keys() {
    static const std::vector<std::string> keys{
        "v",         "f",      "vt",  "vn",     "s",      "g",     "o",     "usemtl",   "mtllib",   "l",
        "p",         "vp",     "mg",  "usemap", "maplib", "lod",   "bevel", "c_interp", "d_interp", "shadow_obj",
        "trace_obj", "cstype", "deg", "bmat",   "step",   "curv",  "curv2", "surf",     "parm",     "trim",
        "hole",      "scrv",   "sp",  "end",    "con",    "ctech", "stech"};
    return keys;
}

/// An object or a group, which becomes a node and its mesh.
struct Part {
    std::string name;
    std::vector<FaceGroup> groups;                              ///< Their materials are still to be set.
    std::map<std::optional<std::string>, size_t> group_numbers; ///< By the name of the material.
};

struct Contents {
    Surface surface;
    std::vector<Part> parts;
    std::vector<std::string> libraries;
    bool names_a_material = false;
};

class ObjReader {
public:
    ObjReader(sdk::Request& request, Assembly& assembly)
        : document_(assembly.document), is_whole_(assembly.detail == Detail::whole),
          text_(request, request.source, obj_keys(), document_.losses), geometry_(text_, document_.losses) {}

    Contents read() {
        contents_.parts.push_back({"defaultobject"});
        bool has_vertices = false;
        bool has_faces = false;
        while (text_.next()) {
            const std::string_view key = text_.key;
            if (key == "f" || key == "l" || key == "p") {
                has_faces = true;
                std::vector<Face>& faces = current_faces();
                if (is_whole_) {
                    geometry_.read_faces(faces);
                }
                continue;
            }
            if (key.front() == 'v' || key == "s" || key.front() == '#') {
                has_vertices |= key == "v";
                if (is_whole_ || text_.is_unfinished()) {
                    geometry_.read_values();
                }
            } else {
                read_structure();
            }
            if (text_.is_unfinished() && key.front() != '#') {
                document_.guesses.insert("the file may be cut short, since it ends without a line break in the '" +
                                         std::string(key) + "' at " + text_.place());
            }
        }
        if (!has_vertices) {
            throw Error("cannot read this as OBJ: it has no vertices" +
                        (document_.losses.empty() ? "" : note("it was read without " + *document_.losses.begin())));
        }
        if (!has_faces) {
            document_.guesses.insert("the file has no faces, so its vertices are taken for a point cloud" +
                                     note("if it should have faces, it is cut short"));
            geometry_.add_point_cloud(current_faces());
        }
        if (is_whole_ && !has_faces && current_faces().empty()) {
            throw Error("the file has no faces, and no vertex that is a finite number");
        }
        if (is_whole_) {
            contents_.surface = geometry_.finish();
        }
        return std::move(contents_);
    }

private:
    std::vector<Face>& current_faces() {
        if (faces_ == nullptr) {
            Part& part = contents_.parts[part_];
            const auto [known, is_new] = part.group_numbers.try_emplace(material_, part.groups.size());
            faces_ = &(is_new ? part.groups.emplace_back() : part.groups[known->second]).faces;
        }
        return *faces_;
    }

    void read_structure() {
        const std::string_view key = text_.key;
        faces_ = nullptr;
        if (key == "usemtl") {
            material_ = text_.values.empty() ? std::nullopt : std::optional(text_.name(text_.values));
            contents_.names_a_material = true;
        } else if (key == "o" && !text_.values.empty()) {
            const auto [known, is_new] = objects_.try_emplace(text_.name(text_.values), contents_.parts.size());
            part_ = known->second;
            if (is_new) {
                contents_.parts.push_back({known->first});
            }
        } else if (key == "g") {
            if (std::string name = text_.name(text_.values); name != group_) {
                part_ = contents_.parts.size();
                contents_.parts.push_back({group_ = std::move(name)});
            }
        } else if (key == "mtllib") {
            read_libraries();
        } else if (key == "curv" || key == "surf") {
            document_.losses.insert("the free-form curves and surfaces" + note("export them as polygons"));
        } else if (key.starts_with("map_") || (key == "usemap" && text_.values != "off")) {
            document_.losses.insert("the textures that the OBJ file names itself" + note("put them in an MTL file"));
        }
    }

    /// Blanks part the names, but exporters leave them in a name too. So a name ends at ".mtl".
    void read_libraries() {
        for (std::string_view names = text_.values; !names.empty();) {
            const char* start = names.data();
            std::string_view word;
            while (!names.empty() && !art::lower_case(std::string(word)).ends_with(".mtl")) {
                word = take_word(names);
            }
            contents_.libraries.push_back(text_.name({start, word.data() + word.size()}));
        }
    }

    Document& document_;
    bool is_whole_;
    Statements text_;
    ObjGeometry geometry_;
    Contents contents_;
    std::map<std::string, size_t> objects_; ///< The part of each name that `o` has given.
    std::string group_;
    size_t part_ = 0;
    std::optional<std::string> material_;
    std::vector<Face>* faces_ = nullptr; ///< Those of the current part and material, once a face has needed them.
};

/// The materials of a file's libraries. Only those in use reach the document, since a library may serve many models.
class Libraries {
public:
    Libraries(sdk::Request& request, const Options& options, Assembly& assembly, const Contents& contents)
        : assembly_(assembly) {
        Document& document = assembly.document;
        std::set<std::string> paths;
        for (const std::string& library : contents.libraries) {
            const std::string path = art::find_spelling(request, locate(request.source, library));
            if (!paths.insert(path).second) {
                continue;
            }
            if (!request.find(path)) {
                if (!options.allow_missing) {
                    report_missing(request, options, "cannot find the materials '" + path + "'");
                }
                document.losses.insert("the materials of '" + path + "', which is missing");
                continue;
            }
            document.side_files.push_back(path);
            for (ImportedMaterial& material : read_mtl(request, path, document.losses)) {
                // Scanners write a library with one material, and no `usemtl`.
                implied_ = contents.names_a_material ? implied_ : material.name;
                defined_[material.name] = std::move(material);
            }
        }
    }

    size_t number_of(const std::optional<std::string>& given) {
        const std::string& name = given ? *given : implied_;
        if (!numbers_.contains(name)) {
            const auto found = defined_.find(name);
            if (found == defined_.end() && given) {
                assembly_.document.losses.insert("the look of the material '" + name + "', which no MTL file defines");
            }
            numbers_[name] = assembly_.add_material(found != defined_.end() ? found->second : plain_obj_material(name));
        }
        return numbers_[name];
    }

private:
    Assembly& assembly_;
    std::map<std::string, ImportedMaterial> defined_;
    std::map<std::string, size_t> numbers_;
    std::string implied_{default_material_name};
};

} // namespace

Document read_obj(sdk::Request& request, const Options& options, Detail detail) {
    Assembly assembly(request, detail);
    Contents contents = ObjReader(request, assembly).read();
    Libraries libraries(request, options, assembly, contents);
    PrimitiveMaker maker(contents.surface);
    assembly.add("nodes", {{"name", "model.obj"}}); // With the file's own name, a renamed file would have other bytes.
    for (Part& part : contents.parts) {
        for (const auto& [material, group] : part.group_numbers) {
            part.groups[group].material = libraries.number_of(material);
        }
        if (!part.groups.empty()) {
            const size_t mesh = assembly.add_mesh(part.name, part.groups, detail == Detail::whole ? &maker : nullptr);
            const size_t node = assembly.add("nodes", {{"name", part.name}, {"mesh", mesh}});
            assembly.document.json["nodes"][0]["children"].push_back(node);
        }
    }
    return std::move(assembly.document);
}

} // namespace assetninja::model
