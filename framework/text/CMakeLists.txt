weft_add_module(text
    src/csv.cpp src/encoding.cpp src/ini.cpp src/json_reader.cpp src/json_writer.cpp src/value_rule.cpp
    src/value_text.cpp src/xml.cpp src/xml_entities.cpp src/xml_size.cpp
    PUBLIC weft::core
    PRIVATE PkgConfig::inih PkgConfig::tinyxml2 nlohmann_json::nlohmann_json)
