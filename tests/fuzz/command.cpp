// After the line "depfile" comes a depfile, and after "bundle" a bundle of collected files. Any other input is the
// arguments of the command builder, one to a line.
#include "builders/command/bundle.hpp"
#include "builders/command/depfile.hpp"
#include "builders/command/jobs.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    if (bytes.starts_with("depfile\n")) {
        take_line(bytes);
        for (const std::string& file : command::read_depfile(bytes, [](auto& name) { return name.ends_with(".h"); })) {
            require(!file.empty(), "a prerequisite has a name");
        }
        return;
    }
    if (bytes.starts_with("bundle\n")) {
        take_line(bytes);
        command::BundleReader bundle(write_scratch("bundle", bytes));
        for (size_t i = 0; i < bundle.paths().size(); ++i) {
            bundle.extract_next(scratch_folder() / "extracted");
        }
        return;
    }
    const command::Recipe recipe = command::read_recipe(split(bytes));
    static const sdk::Request source = make_request("ui/a [1].svg", "");
    sdk::CreateJobs request{source};
    command::declare_job(recipe, request);
}

} // namespace assetninja
