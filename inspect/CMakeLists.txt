set(page_parts page.html page.css data.js navigation.js elements.js summary.js timeline.js jobs.js sizes.js
    dependencies.js main.js)
list(TRANSFORM page_parts PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/report/page/")
add_custom_command(OUTPUT report_page.inc
    COMMAND "${CMAKE_COMMAND}" "-DPARTS=${page_parts}" -DOUTPUT=report_page.inc
        -P "${CMAKE_CURRENT_SOURCE_DIR}/report/EmbedPage.cmake"
    DEPENDS ${page_parts} report/EmbedPage.cmake VERBATIM)

add_library(assetninja_inspect STATIC
    inspection.cpp keys.cpp printer.cpp subjects.cpp
    explain/dry_run.cpp explain/explain.cpp explain/explanation.cpp explain/json.cpp explain/origins.cpp
    explain/predictions.cpp explain/reasons.cpp
    graph/dependency_graph.cpp graph/dot.cpp graph/graph.cpp graph/json.cpp graph/text.cpp graph/unpacked.cpp
    report/page.cpp report/report.cpp report/trace.cpp report_page.inc
    verify/cache_audit.cpp verify/findings.cpp verify/rerunner.cpp verify/sandbox.cpp
    verify/trial.cpp verify/verify.cpp)
target_include_directories(assetninja_inspect PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(assetninja_inspect PUBLIC assetninja_driver)
_assetninja_tool(assetninja_inspect)
