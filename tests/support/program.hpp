// Programs that tests run, as a terminal would: each in a session of its own, with all its output in one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

class Program {
public:
    /// `environment` has NAME=value entries, on top of this process's. Of two with one name, the first counts.
    Program(const std::vector<std::string>& arguments, std::filesystem::path output_file,
            const std::vector<std::string>& environment = {});
    Program(const Program&) = delete;
    ~Program();

    int id() const { return id_; }

    /// Sends it to the program's process group, as Ctrl-C does.
    void signal(int number) const;

    /// Returns whether it exited with status 0.
    bool wait();
    std::string output() const;

private:
    std::filesystem::path output_file_;
    int id_ = 0;
    int status_ = -1;
};

struct RunningProcess {
    int id = 0;
    std::string name;
};

/// The live processes that inherited the environment entry `mark`, however they have been regrouped or orphaned.
std::vector<RunningProcess> find_processes(const std::string& mark);

/// Empty if there is no such file.
std::string read_bytes(const std::filesystem::path& file);

/// Makes the file's folders too.
void write_bytes(const std::filesystem::path& file, const std::string& bytes);
