add_library(assetninja_generator STATIC
    baseline.cpp builders.cpp checkout.cpp conflicts.cpp focus.cpp graph.cpp
    history.cpp identity.cpp intermediates.cpp judge.cpp links.cpp manifest.cpp
    order.cpp plan.cpp plan_maker.cpp program_code.cpp records.cpp reply_cache.cpp scan.cpp settings.cpp
    source_dependencies.cpp sources.cpp target.cpp walk.cpp)
target_link_libraries(assetninja_generator PUBLIC assetninja_cache assetninja_formats assetninja_host)
_assetninja_tool(assetninja_generator)
