#include "tests/builders/shaders.hpp"

using namespace assetninja::test;

TEST_CASE("the code is what glslc -O writes") {
    Shaders shaders;
    const auto [source, text] = GENERATE(table<std::string, std::string>(
        {{"a.frag", glsl("for (int i = 0; i < 3; ++i) color += texture(albedo, uv * i) * material.tint * time;")},
         {"a.frag.hlsl", hlsl("return albedo.Sample(linear_sampler, uv) * tint * weights[1];")}}));
    std::string code = shaders.compile(source, text)[source + ".spv"];
    const Strings glslc{"glslc", "-O", "-fshader-stage=frag", shaders.path("assets/" + source), "-o", "glslc.spv"};
    REQUIRE(assetninja::run_program({glslc, shaders.path("")}).succeeded());
    const std::string expected = assetninja::read_file(shaders.path("glslc.spv"));
    CHECK((code.replace(8, 4, expected.substr(8, 4)) == expected)); // the third word names the tool
}

TEST_CASE("the version names the libraries that the products depend on") {
    CHECK_THAT(Shaders().describe().field("version"),
               contains("glslang 1") && contains("SPIRV-Tools v2") && contains("SPIRV-Cross 0."));
}

TEST_CASE("every stage compiles with no settings") {
    Shaders shaders;
    const std::string ray = "#extension GL_EXT_ray_tracing : require\n";
    const std::string mesh = "#extension GL_EXT_mesh_shader : require\n";
    const std::vector<std::array<std::string, 4>> stages{
        {"vert", "vertex", "1.0", ""},
        {"tesc", "tesscontrol", "1.0", "layout(vertices = 3) out;"},
        {"tese", "tesseval", "1.0", "layout(triangles) in;"},
        {"geom", "geometry", "1.0", "layout(points) in; layout(points, max_vertices = 1) out;"},
        {"FRAG", "fragment", "1.0", ""},
        {"comp.glsl", "compute", "1.0", ""},
        {"glsl", "compute", "1.0", "// #pragma shader_stage(vertex)\n# pragma shader_stage( compute )\n"},
        {"task", "task", "1.2", mesh},
        {"mesh", "mesh", "1.2", mesh + "layout(points, max_vertices = 1, max_primitives = 1) out;"},
        {"rgen", "raygen", "1.2", ray},
        {"rint", "intersect", "1.2", ray},
        {"rahit", "anyhit", "1.2", ray},
        {"rchit", "closest", "1.2", ray},
        {"rmiss", "miss", "1.2", ray},
        {"rcall", "callable", "1.2", ray}};
    for (const auto& [extension, stage, vulkan, start] : stages) {
        const std::string source = "a." + extension;
        CAPTURE(source);
        const Built built = shaders.compile(source, "#version 460\n" + start + "void main() {}\n");
        CHECK(is_valid(built, source + ".spv", "vulkan" + vulkan));
        CHECK(reflected(built, source + ".json", "stage") == '"' + stage + '"');
    }
}

TEST_CASE("the reflection has all that is declared") {
    CHECK(json(Shaders().compile("a.frag", glsl(""))["a.frag.json"]) == json(R"({
        "version": 1, "stage": "fragment", "entry_point": "main",
        "inputs": [{"location": 0, "name": "uv", "type": "vec2"}, {"location": 1, "name": "normal", "type": "vec3"}],
        "outputs": [{"location": 0, "name": "color", "type": "vec4"}],
        "push_constants": {"name": "Push", "size": 4, "members": [{"name": "time", "type": "float", "offset": 0}]},
        "specialization_constants": [{"id": 1, "name": "fog", "type": "bool"},
                                     {"id": 3, "name": "taps", "type": "int"}],
        "resources": [
            {"set": 0, "binding": 2, "kind": "storage_buffer", "name": "Weights", "size": 0,
             "members": [{"name": "weights", "type": "float", "offset": 0, "array": [0], "array_stride": 4}]},
            {"set": 0, "binding": 4, "kind": "combined_image_sampler", "name": "skies", "view": "cube", "array": [2]},
            {"set": 1, "binding": 0, "kind": "uniform_buffer", "name": "Material", "size": 96, "members": [
                {"name": "tint", "type": "vec4", "offset": 0},
                {"name": "turn", "type": "mat3", "offset": 16, "matrix_stride": 16, "row_major": false},
                {"name": "lights", "type": "struct", "offset": 64, "array": [2], "array_stride": 16,
                 "members": [{"name": "direction", "type": "vec3", "offset": 0}]}]},
            {"set": 1, "binding": 1, "kind": "combined_image_sampler", "name": "albedo", "view": "2d"}]})"));
}

TEST_CASE("a compute shader's reflection has its workgroup size") {
    const std::string settings = GENERATE(R"({"target": 1.0})", R"({"target": "vulkan1.3"})");
    const Built built = Shaders().compile(
        "a.comp", "#version 450\nlayout(local_size_x = 8, local_size_y = 4) in; void main() {}", settings);
    CHECK(reflected(built, "a.comp.json", "workgroup_size") == "[8,4,1]");
}

TEST_CASE("a comment changes no product, and the body changes only the code") {
    Shaders shaders;
    const std::string settings = GENERATE("{}", R"({"target": 1.3})", R"({"optimize": "none"})");
    const std::map<std::string, Strings> versions{
        {"a.frag",
         {glsl("color = vec4(1);"), glsl("color = texture(albedo, uv) * material.tint * time;"),
          glsl("Light l = material.lights[1]; color = texture(skies[1], normal + l.direction) * gl_FragCoord.x;"),
          glsl("if (fog) discard; color = vec4(weights[7] + taps);")}},
        {"a.frag.hlsl",
         {hlsl("return 1;"), hlsl("return albedo.Sample(linear_sampler, uv) * tint;"),
          hlsl("return albedo.SampleCmp(shadow_sampler, uv, normal.x) * weights[2];"),
          hlsl("return albedo.SampleCmp(shadow_sampler, uv, 1) * albedo.Sample(linear_sampler, uv);")}}};
    for (const auto& [source, texts] : versions) {
        const Built first = shaders.compile(source, texts[0], settings);
        CHECK((shaders.compile(source, "// A comment\n\n" + texts[0], settings).products == first.products));
        for (size_t i = 1; i < texts.size(); ++i) {
            CAPTURE(source, settings, i);
            const Built edited = shaders.compile(source, texts[i], settings);
            CHECK((edited[source + ".spv"] != first[source + ".spv"]));
            CHECK(edited[source + ".json"] == first[source + ".json"]);
        }
    }
}

TEST_CASE("an include is looked for beside its includer and then at the root") {
    Shaders shaders;
    shaders.write("engine/color.glsl", "#define COLOR 1\n");
    const Built from_root = shaders.compile("fx/a.frag", includes_color);
    CHECK(from_root.source_dependencies == Strings{"color.glsl", "fx/color.glsl"});

    shaders.write("engine/fx/color.glsl", "\xEF\xBB\xBF#include \"..\\two.glsl\"\r\n#include <two.glsl>\r\n");
    shaders.write("assets/two.glsl", "#pragma once\nconst float COLOR = 2;");
    const Built from_beside = shaders.build("fx/a.frag");
    CHECK(from_beside.messages.empty());
    CHECK(from_beside.source_dependencies == Strings{"fx/color.glsl", "two.glsl"});
    CHECK((from_beside["fx/a.frag.spv"] != from_root["fx/a.frag.spv"]));
}

TEST_CASE("an include file has no job") {
    Shaders shaders;
    CHECK(shaders.compile("color.glsl", "float f();").products.empty());
    const Built built = shaders.compile("color.hlsli", "float f();", R"({"stage": "vertex"})");
    CHECK(built.products.empty());
    CHECK(built.messages.empty());
    CHECK_THAT(shaders.compile("sky.shader", "void main() {}").messages, contains("error: this shader has no stage"));
}

TEST_CASE("debug information has source paths only, and one kind of line end") {
    const auto build_elsewhere = [](const std::string& line_end) {
        Shaders shaders;
        shaders.write("assets/fx/color.glsl", "#include \"../../outside.glsl\"" + line_end);
        shaders.write("outside.glsl", "#define COLOR 1" + line_end);
        const Built built = shaders.compile("fx/a.frag", includes_color, R"({"debug": 1})");
        CHECK(is_valid(built, "fx/a.frag.spv"));
        return built["fx/a.frag.spv"];
    };
    const std::string code = build_elsewhere("\n");
    CHECK_THAT(code, contains("fx/color.glsl") && contains("../outside.glsl") && contains("#define COLOR 1"));
    CHECK((code == build_elsewhere("\r\n")));
}

TEST_CASE("a variant is a job of its own, with the settings that it changes") {
    Shaders shaders;
    const std::string text = "#version 450\nlayout(location = 0) out vec4 c;\n#ifdef FOG\n"
                             "layout(binding = SLOT) uniform sampler2D fog;\n#endif\nvoid main() { c = vec4(SLOT); }";
    const std::string settings = R"({"defines": {"SLOT": 3, "FOG": true},
        "variants": {"clear": {"defines": {"FOG": false}}, "far": {"defines": {"SLOT": "2 + 3"}}}})";
    const Built built = shaders.compile("a.frag", text, settings);
    CHECK_THAT(reflected(built, "a.frag.json", "resources"), contains(R"("binding":3)"));
    CHECK_THAT(reflected(built, "a.frag.far.json", "resources"), contains(R"("binding":5)"));
    CHECK(reflected(built, "a.frag.clear.json", "resources") == "[]");
    CHECK_THAT(shaders.create_jobs("a.frag", settings).field("jobs"),
               contains(std::to_string(assetninja::sdk::sub_id_for("far/reflection"))));
}

TEST_CASE("an error has its file and line") {
    Shaders shaders;
    CHECK_THAT(shaders.compile("a.frag", "#version 450\nvoid\xC2\xA0main() {}").messages,
               contains("a.frag:2: error: a character that is not ASCII"));
    CHECK(shaders.compile("a.frag", "#version 450\n").messages == "error: there is no entry point 'main'\n");
    CHECK_THAT(shaders.compile("a:1.frag", "#version 450\n\nvoid main() { oops; }").messages,
               contains("a:1.frag:3: error: 'oops' : undeclared identifier\n"));
    CHECK_THAT(shaders.compile("a.frag.hlsl", "\nvoid main() { oops; }").messages, contains("a.frag.hlsl:2: error: "));

    const Built missing = shaders.compile("a.frag", includes_color);
    CHECK_THAT(missing.messages, contains("a.frag:2: error: cannot find the include file 'color.glsl'"));
    CHECK(missing.source_dependencies == Strings{"color.glsl"});

    shaders.write("engine/color.glsl", "\n\nfloat f() { return oops; }\n");
    CHECK_THAT(shaders.build("a.frag").messages, contains("color.glsl:3: error: 'oops'"));
    shaders.write("engine/deep.glsl", "float f() { return oops; }\n");
    shaders.write("engine/color.glsl", "\n\n#include <deep.glsl>\n");
    CHECK_THAT(shaders.build("a.frag").messages,
               contains("deep.glsl:1: error: 'oops' : undeclared identifier\n  note: included from color.glsl:3\n"
                        "  note: included from a.frag:2\n"));
    shaders.write("engine/color.glsl", "#include \"color.glsl\"\n#include \"color.glsl\"\n");
    CHECK_THAT(shaders.build("a.frag").messages, contains("color.glsl: error: includes are nested more than"));
    shaders.write("engine/color.glsl", std::string_view("\xFF\xFE#\0", 4));
    CHECK_THAT(shaders.build("a.frag").messages, contains("color.glsl: error: this is not text in UTF-8"));
}

TEST_CASE("a bad setting is named") {
    Shaders shaders;
    const auto messages = [&](const std::string& settings) { return shaders.compile("a.frag", "", settings).messages; };
    CHECK_THAT(messages(R"({"optimise": "size"})"), contains("'optimise'") && contains("did you mean 'optimize'?"));
    CHECK_THAT(messages(R"({"debug": "yes"})"), contains("'debug' must be true or false"));
    CHECK_THAT(messages(R"({"target": 1.9})"), contains("'target' must be"));
    CHECK_THAT(messages(R"({"stage": "vertx"})"), contains("did you mean 'vertex'?"));
    CHECK_THAT(messages(R"({"defines": {"A=1": true}})"), contains("'A=1' cannot be the name of a define"));
    CHECK_THAT(messages(R"({"defines": {"A": "1\n2"}})"), contains("the define 'A' must be one line"));
    CHECK_THAT(messages(R"({"variants": {"a/b": {}}})"), contains("'a/b' cannot be the name of a variant"));
    CHECK_THAT(messages(R"({"variants": {"main": {}}})"), contains("'main' stands for the plain shader"));
    CHECK_THAT(messages(R"({"variants": {"a": {"variants": {}}}})"), contains("unknown key 'variants'"));
    CHECK_THAT(messages(R"({"matrix": {"A": []}})"), contains("the axis 'A' has no choice"));
    CHECK_THAT(messages(R"({"matrix": {"A": [0, false]}})"), contains("has the choice '0' twice"));
    CHECK_THAT(messages(R"({"matrix": {"A": [0.5]}})"), contains("'0.5' cannot be the name of a choice"));
    CHECK_THAT(messages(R"({"matrix": {"FOG": [1]}, "exclude": [{"FOGG": 1}]})"), contains("did you mean 'FOG'?"));
    CHECK_THAT(messages(R"({"matrix": {"A": [1]}, "exclude": [{"A": 2}]})"),
               contains("which the axis 'A' does not have"));
    CHECK_THAT(messages(R"({"matrix": {"A": [1, 2]}, "output": "a.spv"})"),
               contains("gives both 'A_1' and 'A_2' the path"));
    CHECK_THAT(messages(R"({"output": "<VARIENT>.spv"})"), contains("did you mean 'VARIANT'?"));
    std::string axes = R"("A": [0, 1])";
    for (int i = 0; i < 40; ++i) {
        axes += ", \"A" + std::to_string(i) + "\": [0, 1]";
    }
    CHECK_THAT(messages(R"({"matrix": {)" + axes + "}}"), contains("more than 65536 combinations"));
}

TEST_CASE("a matrix gives each combination that is not excluded") {
    Shaders shaders;
    const std::string text = "#version 450\n#ifndef FOG\n#define FOG 0\n#endif\n"
                             "layout(set = FOG, binding = SLOT) uniform sampler2D t;\nvoid main() {}";
    const std::string matrix =
        R"("matrix": {"FOG": [false, true], "SLOT": {"low": 2, "high": {"defines": {"SLOT": 7}}}},
                                  "exclude": [{"FOG": true, "SLOT": ["low"]}])";
    const Built built = shaders.compile("fx/a.frag", text,
                                        "{" + matrix + R"(, "variants": {"FOG_0-SLOT_low": {"reflection": false}}})");
    CHECK(paths_of(built) == Strings{"fx/a.frag.FOG_0-SLOT_high.json", "fx/a.frag.FOG_0-SLOT_high.spv",
                                     "fx/a.frag.FOG_0-SLOT_low.spv", "fx/a.frag.FOG_1-SLOT_high.json",
                                     "fx/a.frag.FOG_1-SLOT_high.spv"});
    CHECK_THAT(reflected(built, "fx/a.frag.FOG_1-SLOT_high.json", "resources"),
               contains(R"("binding":7)") && contains(R"("set":1)"));

    const std::string named = R"(, "reflection": false, "output": "<DIR>/<STEM>_<AXIS:SLOT><AXIS:FOG>.bin"})";
    CHECK(paths_of(shaders.build("fx/a.frag", "{" + matrix + named)) ==
          Strings{"fx/a_high0.bin", "fx/a_high1.bin", "fx/a_low0.bin"});
    CHECK(paths_of(shaders.build(
              "fx/a.frag",
              R"({"defines": {"SLOT": 1}, "matrix": {"FOG": [1]}, "plain": true, "output": "<VARIANT>.spv"})")) ==
          Strings{"FOG_1.json", "FOG_1.spv", "main.json", "main.spv"});
    CHECK(paths_of(shaders.build("fx/a.frag", R"({"plain": false, "variants": {"b": {"defines": {"SLOT": 1}}}})")) ==
          Strings{"fx/a.frag.b.json", "fx/a.frag.b.spv"});
}

TEST_CASE("no variant has the name of a combination without its defines") {
    Shaders shaders;
    shaders.write("assets/a.frag", "#version 450\nvoid main() {}");
    const auto build = [&](const std::string& variants) {
        return shaders.build("a.frag", R"({"matrix": {"A": [1, 2], "B": [true]}, "exclude": [{"A": 2}],
                                           "reflection": false, "variants": )" +
                                           variants + "}");
    };
    CHECK(paths_of(build(R"({"A_2-B_1": {"optimize": "none"}, "A_9": {"defines": {"A": 9}}, "more": {}})")) ==
          Strings{"a.frag.A_1-B_1.spv", "a.frag.A_9.spv", "a.frag.more.spv"});
    for (const std::string name : {"B_1-A_2", "A_2", "A_2-B_0", "A_2-B_1-C_1"}) {
        CHECK_THAT(build("{\"" + name + "\": {}}").messages,
                   contains("is no combination of 'matrix'") && contains("the nearest combination is 'A_2-B_1'"));
    }
}

TEST_CASE("without a target, a shader gets the lowest that it needs") {
    Shaders shaders;
    const auto version_of = [](const std::string& code) {
        return std::to_string(code.at(6)) + "." + std::to_string(code.at(5));
    };
    const std::string subgroups = "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                                  "layout(binding = 0) buffer B { float v; };\nvoid main() { v = subgroupAdd(v); }";
    CHECK(version_of(shaders.compile("a.comp", "#version 450\nvoid main() {}")["a.comp.spv"]) == "1.0");
    CHECK(version_of(shaders.compile("a.comp", subgroups)["a.comp.spv"]) == "1.3");
    CHECK(version_of(shaders.build("a.comp", R"({"target": 1.4})")["a.comp.spv"]) == "1.6");
    CHECK_THAT(shaders.build("a.comp", R"({"target": 1.0})").messages, contains("error: ") && contains("SPIR-V 1.3"));
    CHECK(version_of(shaders.compile("a.frag.hlsl", hlsl("return WaveActiveSum(uv.x);"))["a.frag.hlsl.spv"]) == "1.3");
}

TEST_CASE("code that is newer than the validator is shipped as it was compiled") {
    const Built built = Shaders().compile("a.comp", R"(#version 450
        #extension GL_EXT_spirv_intrinsics : require
        spirv_instruction(extensions = ["SPV_KHR_expect_assume"], capabilities = [60000], id = 60001) int future(int);
        layout(set = 0, binding = 3) buffer B { int v; };
        void main() { v = future(v); })");
    CHECK_THAT(built.messages,
               contains("warning: this shader is newer than the built-in validator") && !contains("error"));
    CHECK_THAT(built["a.comp.spv"], contains("SPV_KHR_expect_assume"));
    CHECK_THAT(reflected(built, "a.comp.json", "resources"), contains(R"("binding":3)"));
}

TEST_CASE("a file that is not what its name says gets the cure") {
    Shaders shaders;
    CHECK_THAT(shaders.compile("a.vert", "float4 main(float4 p : POSITION) : SV_Position { return p; }").messages,
               Catch::StartsWith("error: this looks like HLSL") && contains("shader.language=hlsl"));
    const auto copies = contains(R"({"match": "*.mesh", "builder": "copy"})");
    CHECK_THAT(shaders.compile("ogre.mesh", std::string("\0\x10[MeshSerializer]", 18)).messages,
               contains("binary") && copies);
    CHECK_THAT(shaders.compile("text.mesh", "vertices 3\n0 0 0\n").messages, contains("does not look like") && copies);
}

TEST_CASE("a file that others include is built only if it has an entry point") {
    Shaders shaders;
    const std::string included = R"({"included": true})";
    shaders.write("assets/fx/a.frag", "#include \"tint.frag\"\n#include <b.glsli>\n// #include \"no.glsl\"\n");
    const std::string hints = shaders.create_jobs("fx/a.frag").field("hints");
    CHECK_THAT(hints, contains(R"("fx/tint.frag")") && contains(R"("tint.frag")") && !contains(".glsl"));

    CHECK(shaders.compile("tint.frag", "vec4 tint() { return vec4(1); }", included).messages.empty());
    CHECK(shaders.compile("body.glsl", "void main() {}", included).products.empty());
    CHECK(shaders.compile("b.frag", "#version 450\n#include \"body.glsl\"\n", included).products.size() == 2);
}

TEST_CASE("OpenGL's shaders are told from Vulkan's") {
    Shaders shaders;
    const Strings text{"a.frag"};
    const Strings spirv{"a.frag.json", "a.frag.spv"};
    const Strings both{"a.frag", "a.frag.json", "a.frag.spv"};
    const std::string neutral =
        "precision highp float;\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n";
    const std::string loose = "uniform vec4 tint;\nout vec4 c;\nvoid main() { c = tint; }\n";
    shaders.write("assets/loose.glsl", loose);
    for (const auto& [source, settings, products] : std::vector<std::tuple<std::string, std::string, Strings>>{
             {"#version 330 core\n" + loose, "{}", text},
             {"#version 300 es\n" + neutral, "{}", text},
             {"#version 460\n#include \"loose.glsl\"\n", "{}", text},
             {"#version 120\nvoid main() { gl_FragColor = gl_Color; }\n", "{}", text},
             {"precision mediump float;\nvarying vec4 v;\nvoid main() { gl_FragColor = v; }\n", "{}", text},
             {loose, "{}", text},
             {neutral, "{}", both},
             {"#version 450 core\n" + neutral, "{}", both},
             {"#version 460 compatibility\n" + loose, "{}", text},
             {"#ifdef VULKAN\nvoid main() {}\n#endif\n", "{}", spirv},
             {"#version 450\n" + neutral, "{}", spirv},
             {"#version 310 es\n" + neutral, "{}", both},
             {"#version 450\n" + neutral, R"({"api": "opengl"})", text},
             {"#version 330\n" + neutral, "{}", both},
             {"#version 330\n#if API\nuniform float f;\n#endif\n" + neutral,
              R"({"reflection": false, "matrix": {"API": [0, 1]}})",
              {"a.API_0.frag", "a.API_1.frag", "a.frag.API_0.spv"}},
             {"#version 450 core\n#if API\nlayout(binding = 0) uniform sampler s;\n#endif\n" + neutral,
              R"({"reflection": false, "matrix": {"API": [0, 1]}})",
              {"a.API_0.frag", "a.frag.API_0.spv", "a.frag.API_1.spv"}},
             {"#version 330\n" + neutral, R"({"api": "vulkan"})", spirv},
             {"#version 330\n" + loose, R"({"variants": {"b": {}}})", {"a.b.frag", "a.frag"}}}) {
        CAPTURE(source, settings);
        const Built built = shaders.compile("a.frag", source, settings);
        CHECK(built.messages.empty());
        CHECK(paths_of(built) == products);
    }
    CHECK(shaders.compile("a.frag", "#version 330\n// A comment\n" + loose)["a.frag"] ==
          "#version 330\n// A comment\n" + loose);
    CHECK_THAT(shaders.build("a.frag", R"({"target": 1.1})").messages, contains("error: ") && contains("Vulkan"));
}

TEST_CASE("an OpenGL shader ships with its includes and defines, and keeps its conditions") {
    Shaders shaders;
    shaders.write("engine/once.glsl", "#pragma once\nuniform vec4 tint;");
    shaders.write("engine/guarded.glsl",
                  "#ifndef GUARDED\n#define GUARDED\n#include \"guarded.glsl\"\nout vec4 c;\n#endif\n");
    const std::string start = "#version 330\r\n#extension GL_GOOGLE_include_directive : enable\r\n";
    const std::string text =
        start + "#ifdef GL_ES\n#include \"once.glsl\"\n#endif\n#include <once.glsl>\n#include <once.glsl>\n"
                "#include \"guarded.glsl\"\n#include \"guarded.glsl\"\nvoid main() { c = tint * GAIN; }";
    const std::string once =
        "#ifndef ASSETNINJA_INCLUDED_0\n#define ASSETNINJA_INCLUDED_0\n\nuniform vec4 tint;\n#endif\n\n";
    const Built built = shaders.compile("a.frag", text, R"({"defines": {"GAIN": 2}})");
    CHECK(built.messages.empty());
    CHECK(built["a.frag"] ==
          "#version 330\n#define GAIN 2\n\n#ifdef GL_ES\n" + once + "#endif\n" + once +
              "\n#ifndef GUARDED\n#define GUARDED\n\nout vec4 c;\n#endif\n\n\nvoid main() { c = tint * GAIN; }");

    shaders.write("engine/once.glsl", "#line 40\nuniform vec4 tint;\nfloat f() { return oops; }\n");
    const Built broken = shaders.compile("a.frag", start + "#include \"once.glsl\"\nvoid main() { slip; }\n",
                                         R"({"defines": {"A": 1}})");
    CHECK_THAT(broken.messages,
               contains("once.glsl:3: error: 'oops' : undeclared identifier\n  note: included from a.frag:3\n") &&
                   contains("a.frag:4: error: 'slip'") && !contains("Vulkan"));
    CHECK_THAT(shaders.compile("a.frag", "#version 120\n#include \"no/such.glsl\"\nvoid main() {}").messages,
               contains("a.frag:2: error: cannot find the include file 'no/such.glsl'"));
    CHECK(shaders.compile("a.frag", "#version 120\n#if 0\n#include \"no.glsl\"\n#endif\nvoid main() {}")
              .messages.empty());
    CHECK_THAT(
        shaders.compile("a.frag", "#version 120\n#extension GL_NEW_thing : require\nvoid main() { thing(); }").messages,
        Catch::StartsWith("a.frag:2: warning: glslang does not know GL_NEW_thing") && !contains("error"));
}

TEST_CASE("a whole shader without a stage is not dropped in silence") {
    Shaders shaders;
    const std::string vertex = "#version 330\nin vec4 p;\nvoid main() { gl_Position = p; }\n";
    const std::string fragment = "#version 330\nout vec4 c;\nvoid main() { c = vec4(dFdx(1.0)); }\n";
    for (const auto& [name, text] : std::map<std::string, std::string>{
             {"sprite_fs.glsl", fragment},
             {"vertex_colors.glsl", "#version 120\nvoid main() { discard; }"},
             {"sprite.glsl", vertex},
             {"sprite.vs", vertex},
             {"particles.glsl", "#version 330\nout int i;\nvoid main() { i = gl_VertexID; }"},
             {"FeedbackVS.glsl", "#version 330\nout int i;\nvoid main() { i = gl_VertexID; }"}}) {
        const Built built = shaders.compile(name, text);
        CHECK(built.messages.empty());
        CHECK(built[name] == text);
    }
    const Built both = shaders.compile("both.glsl", "#type vertex\n" + vertex + "#type fragment\n" + fragment);
    CHECK(both["both.glsl"] == "#type vertex\n" + vertex + "#type fragment\n" + fragment);
    CHECK_THAT(both.messages, contains("warning: this file seems to have the code of several stages"));
    CHECK(is_valid(shaders.compile("lit_fs.glsl", glsl("color = vec4(1);")), "lit_fs.glsl.spv"));
    CHECK_THAT(shaders.compile("lit.hlsl", "float4 ps() : SV_Target { return 1; }").messages,
               contains("warning: this looks like a whole shader, but it is not built"));
}

TEST_CASE("a shader whose main is in an include, or in the game, is not dropped") {
    Shaders shaders;
    shaders.write("assets/body.glsl", "void main() { gl_Position = p; }\n");
    const Built wrapper = shaders.compile("skinned.glsl", "#version 330\nuniform vec4 p;\n#include \"body.glsl\"\n");
    CHECK(wrapper.messages.empty());
    CHECK_THAT(wrapper["skinned.glsl"], contains("gl_Position = p"));
    CHECK_THAT(shaders.compile("skinned.glsl", "#version 330\n#include \"body.glsl\"\n").messages,
               contains("body.glsl:1: error: 'p'") && contains("note: the stage 'vertex' is a guess"));
    for (const std::string text : {"void mainImage(out vec4 c, in vec2 p) { c = vec4(iTime); }",
                                   "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return c; }",
                                   "#version 330\nfloat noise() { return 0.5; }"}) {
        const Built built = shaders.compile("toy.glsl", text);
        CHECK(built["toy.glsl"] == text);
        CHECK_THAT(built.messages, Catch::StartsWith("warning: this shader has no 'main'"));
    }
    const Built unused = shaders.compile("unused.glsl", "#version 450\nfloat noise() { return 0.5; }");
    CHECK(unused.products.empty());
    CHECK(unused.messages.empty());
}

TEST_CASE("a valid OpenGL shader that glslang cannot check ships with a warning") {
    Shaders shaders;
    const std::string stages = "#if defined(VERTEX)\nvoid main() { gl_Position = vec4(1); }\n#elif defined(FRAGMENT)\n"
                               "void main() { gl_FragColor = vec4(1); }\n#endif\n";
    const std::string subroutine = "subroutine vec4 Tint();\nsubroutine uniform Tint tint;\nout vec4 c;\n"
                                   "subroutine(Tint) vec4 red() { return vec4(1); }\nvoid main() { c = tint(); }\n";
    const std::string enables = "#version 120\n#extension GL_EXT_gpu_shader4 : enable\n";
    for (const auto& [name, text, warning] : std::vector<std::array<std::string, 3>>{
             {"post_ps.glsl", stages, "the code of several stages"},
             {"pixel_art.glsl", "#version 450\n" + stages, "the code of several stages"},
             {"a.frag", "#version 400\n" + subroutine, "glslang does not know 'subroutine'"},
             {"a.frag", "#version 450\n" + subroutine, "glslang does not know 'subroutine'"},
             {"a.frag", enables + "void main() { int a = 3 & 1; }", "glslang does not know GL_EXT_gpu_shader4"},
             {"a.geom", "#version 120\n#extension GL_EXT_geometry_shader4 : enable\nvoid main() { EmitVertex(); }",
              "glslang does not know GL_EXT_geometry_shader4"},
             {"noise.frag", "#version 330\nfloat noise() { return 0.5; }", "there is no entry point 'main'"},
             {"a.vsh", "void main() { gl_Position = FROM_THE_GAME; }", "'FROM_THE_GAME'"}}) {
        CAPTURE(name, text);
        const Built built = shaders.compile(name, text);
        CHECK_THAT(built.messages, contains("warning: ") && contains(warning) && !contains("error"));
        CHECK(built.products == std::map<std::string, std::string>{{name, text}});
    }
    CHECK_THAT(shaders.compile("a.frag", enables + "#include \"no.glsl\"\nvoid main() {}").messages,
               contains("a.frag:3: error: cannot find the include file 'no.glsl'"));
    CHECK_THAT(shaders.compile("a.frag", "#version 400\nfloat f = oops;\n" + subroutine).messages,
               contains("a.frag:2: error: 'oops'"));
}

TEST_CASE("glslc gives the same products as the built-in compiler") {
    Shaders shaders;
    const auto path = assetninja::find_program("glslc", "/", assetninja::environment_variable("PATH").value_or(""));
    REQUIRE(path);
    const std::string settings = with_compiler("glslc", *path, R"(, "defines": {"COLOR": 0.5})");
    shaders.write("engine/color.glsl", "#pragma once\nlayout(set = 2, binding = 1) uniform Unused { float x; };\n");
    Built ours = shaders.compile("fx/-a.frag", includes_color, R"({"defines": {"COLOR": 0.5}})");
    Built theirs = shaders.build("fx/-a.frag", settings);
    CHECK(theirs.messages.empty());
    CHECK(theirs["fx/-a.frag.json"] == ours["fx/-a.frag.json"]);
    CHECK((theirs["fx/-a.frag.spv"].substr(12) == ours["fx/-a.frag.spv"].substr(12))); // The third word names the tool.
    CHECK_THAT(theirs.source_dependencies, Catch::Contains(Strings{*path, "color.glsl", "fx/color.glsl"}));

    shaders.write("engine/color.glsl", "\nfloat f() { return oops; }\n");
    CHECK_THAT(shaders.build("fx/-a.frag", settings).messages,
               contains("color.glsl:2: error: 'oops' : undeclared identifier\n  note: included from fx/-a.frag:2\n"));
    CHECK(is_valid(shaders.compile("a.frag.hlsl", hlsl("return tint;"), settings), "a.frag.hlsl.spv"));
    CHECK_THAT(shaders.compile("a.frag.hlsl", "struct P { float a; };\n[[vk::push_constant]] P p;", settings).messages,
               contains("a.frag.hlsl:2: error: glslc builds wrong code for '[[vk::push_constant]]'"));
    CHECK_THAT(
        shaders.compile("a.frag", glsl(""), with_compiler("glslc", *path, R"(, "arguments": ["--no-such"])")).messages,
        contains("error: ") && contains("--no-such"));
    CHECK_THAT(shaders.build("a.frag", R"({"compiler": "glslc"})").messages,
               contains("SETTINGS shader.programs.glslc="));
}

TEST_CASE("dxc and slangc get their own flags, and the files that they need") {
    Shaders shaders;
    // Neither is packaged. The stand-in prints what it is given, in the form of each one's errors.
    shaders.write("compiler",
                  "#!/bin/sh\necho \"./fx/a.hlsl:2:7: warning: $*\"\n"
                  "echo \"./fx/my-lights.slang(1): error 30015: $(find . -type f | sort | xargs)\" >&2\nexit 1\n");
    std::filesystem::permissions(shaders.path("compiler"), std::filesystem::perms::owner_all);
    const std::string more =
        R"(, "stage": "rgen", "entry_point": "go", "target": 1.3, "defines": {"A": 1}, "arguments": ["-x"])";
    CHECK_THAT(
        shaders.compile("fx/a.hlsl", "void go() {}\n", with_compiler("dxc", shaders.path("compiler"), more)).messages,
        contains("fx/a.hlsl:1: warning: -spirv -T lib_6_6 -E go -fspv-target-env=vulkan1.3 -O3 -x -Fo ../output.spv "
                 "./fx/a.hlsl\n"));

    shaders.write("engine/fx/my-lights.slang", "import common.math;\n");
    shaders.write("assets/common/math.slang", "");
    CHECK_THAT(
        shaders.compile("fx/b.slang", "import my_lights;\n", with_compiler("slangc", shaders.path("compiler"), more))
            .messages,
        contains("-lang slang ./fx/b.slang -I . -target spirv -profile spirv_1_6 -entry go -stage raygeneration") &&
            contains("fx/my-lights.slang:1: error: ./common/math.slang ./fx/b.slang ./fx/my-lights.slang\n"));
}

#ifdef NEWEST_GLSLC
TEST_CASE("a current glslc builds what is too new for the built-in compiler") {
    Shaders shaders;
    const std::string text = R"(#version 450
        #extension GL_KHR_cooperative_matrix : require
        #extension GL_KHR_memory_scope_semantics : require
        layout(local_size_x = 32) in;
        layout(set = 0, binding = 2) buffer Data { float v[]; };
        coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sums[2];
        void main() {
            coopMatLoad(sums[1], v, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
            coopMatStore(sums[1] * 2.0, v, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
        })";
    for (const std::string target : {"", R"(, "target": 1.4)"}) {
        const Built built = shaders.compile("a.comp", text, with_compiler("glslc", NEWEST_GLSLC, target));
        CHECK(built.messages.empty());
        CHECK_THAT(built["a.comp.spv"], contains("SPV_KHR_cooperative_matrix"));
        CHECK_THAT(reflected(built, "a.comp.json", "resources"),
                   contains(R"("binding":2)") && contains(R"("name":"Data")"));
        CHECK(reflected(built, "a.comp.json", "workgroup_size") == "[32,1,1]");
    }
}
#endif
