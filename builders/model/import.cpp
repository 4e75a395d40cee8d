#include "builders/model/import.hpp"

#include "builders/art/sources.hpp"
#include "builders/model/references.hpp"
#include "builders/model/wavefront.hpp"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

namespace assetninja::model {
namespace {

constexpr size_t padding = 16; // Assimp refuses a shorter file

/// While it lives, it collects the errors that Assimp only logs before it goes on.
class Complaints : public Assimp::LogStream {
public:
    Complaints() {
        Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)->attachStream(this, Assimp::Logger::Err);
    }
    Complaints(const Complaints&) = delete;
    ~Complaints() override {
        Assimp::DefaultLogger::get()->detachStream(this);
        Assimp::DefaultLogger::kill();
    }

    void write(const char* line) override {
        std::string text = line;
        text.erase(0, text.find(": ") + 2);                   // the severity and the thread
        if (!text.starts_with("FBX: no material assigned")) { // which loses nothing
            messages.insert(text.substr(0, text.find('\n')));
        }
    }

    std::set<std::string> messages;
};

/// Lets Assimp read only through the request. Assimp would go on without a file that it cannot have.
class Files : public Assimp::IOSystem {
public:
    Files(sdk::Request& request, std::string name, std::string bytes) : request_(request) {
        contents_[std::move(name)] = std::move(bytes);
    }

    const std::string& content(const std::string& name) const { return contents_.at(name); }

    bool Exists(const char* name) const override { return contents_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!contents_.contains(name)) {
            contents_[name] = read_side_file(locate(request_.source, name));
        }
        const std::string& bytes = contents_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    }

    std::vector<std::string> side_files;
    std::vector<std::string> missing;
    TextureMaps maps;
    std::set<std::string> losses;
    std::exception_ptr failure;

private:
    std::string read_side_file(const std::string& path) {
        try {
            if (request_.find(path)) {
                side_files.push_back(path);
                return prepare_mtl(read_statements(request_, path, Wavefront::mtl, losses), path, maps)
                    .append(padding, '\n');
            }
            missing.push_back(path);
        } catch (const Error&) {
            failure = std::current_exception();
        }
        return std::string(padding, '\n');
    }

    sdk::Request& request_;
    std::map<std::string, std::string> contents_;
};

/// Only to explain a failure, since not every exporter writes the binary form's footer.
bool is_cut_short(std::string_view fbx) {
    if (fbx.starts_with("Kaydara FBX Binary")) {
        return !fbx.ends_with("\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b");
    }
    return fbx.starts_with("; FBX") && std::ranges::count(fbx, '{') > std::ranges::count(fbx, '}');
}

/// An FBX file says which of its axes point right, up and to the front. In glTF they are x, y and z.
void turn_upright(const aiScene& scene) {
    aiMatrix4x4 turn(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    unsigned row = 0;
    for (const std::string direction : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int32_t axis = 0;
        int32_t sign = 0;
        if (scene.mMetaData == nullptr || !scene.mMetaData->Get(direction, axis) ||
            !scene.mMetaData->Get(direction + "Sign", sign) || axis < 0 || axis > 2) {
            return;
        }
        turn[row++][axis] = sign < 0 ? -1 : 1;
    }
    if (turn.Determinant() != 0 && scene.mRootNode->mTransformation.IsIdentity()) {
        scene.mRootNode->mTransformation = turn;
    }
}

bool has_over_four_weights(const aiMesh* mesh) {
    std::vector<int> counts(mesh->mNumVertices);
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mWeight > 0 && ++counts.at(weight.mVertexId) > 4) {
                return true;
            }
        }
    }
    return false;
}

/// What Assimp reads, but does not write as glTF.
std::set<std::string> list_losses(const aiScene& scene) {
    std::set<std::string> losses;
    const auto lose = [&](bool is_there, const std::string& what) {
        if (is_there) {
            losses.insert(what + note("a glTF source would keep them"));
        }
    };
    lose(scene.HasCameras(), "the cameras");
    lose(scene.HasLights(), "the lights");
    lose(std::ranges::any_of(std::span(scene.mAnimations, scene.mNumAnimations),
                             [](const aiAnimation* animation) { return animation->mNumMorphMeshChannels > 0; }),
         "the animations of morph targets");
    lose(std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), has_over_four_weights),
         "the weights of a vertex past its four largest");
    return losses;
}

} // namespace

Document import_model(sdk::Request& request, const Options& options) {
    // One name for all sources, since Assimp makes it that of the root node.
    const std::string name = "model" + art::extension_of(request.source);
    const bool is_obj = name.ends_with(".obj");
    std::set<std::string> losses;
    std::string bytes = is_obj ? prepare_obj(read_statements(request, request.source, Wavefront::obj, losses), losses)
                                     .append(padding, '\n')
                               : art::read_content(request, request.source);

    Complaints complaints;
    Assimp::Importer importer;
    auto* files = new Files(request, name, std::move(bytes)); // the importer deletes it
    importer.SetIOHandler(files);
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                       aiProcess_SortByPType | aiProcess_GlobalScale);
    const auto check = [&](const void* result, const char* cause) {
        if (result == nullptr) {
            throw Error(std::string("cannot read this as ") + (is_obj ? "OBJ: " : "FBX: ") + cause +
                        (losses.empty() ? "" : note("it was read without " + *losses.begin())) +
                        note("it may be damaged, or in another format: export it again"));
        }
    };
    if (files->failure) {
        std::rethrow_exception(files->failure);
    }
    if (scene == nullptr && !is_obj && is_cut_short(files->content(name))) {
        throw Error("the file is cut short" + note(importer.GetErrorString()));
    }
    check(scene, importer.GetErrorString());

    losses.merge(files->losses);
    losses.merge(list_losses(*scene));
    for (const std::string& message : complaints.messages) {
        losses.insert("what Assimp could not read: " + message);
    }
    for (const std::string& path : files->missing) {
        if (!options.allow_missing) {
            report_missing(request, options, "cannot find the materials '" + path + "'");
        }
        losses.insert("the materials of '" + path + "', which is missing");
    }
    scene = importer.ApplyPostProcessing(aiProcess_LimitBoneWeights);
    check(scene, importer.GetErrorString());
    turn_upright(*scene);
    fill_in_normals(*scene);

    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(scene, "glb2");
    check(blob, exporter.GetErrorString());
    Document document(request, {static_cast<const char*>(blob->data), blob->size});
    document.is_imported = true;
    document.side_files = files->side_files;
    document.losses = std::move(losses);
    import_materials(document, *scene, request.source, files->maps);
    import_skins(document, *scene);
    return document;
}

} // namespace assetninja::model
