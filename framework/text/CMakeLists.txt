weft_add_module(text
    src/csv.cpp src/encoding.cpp src/ini.cpp src/json_reader.cpp src/json_writer.cpp src/text_editor.cpp
    src/value_rule.cpp src/value_text.cpp src/xml.cpp src/xml_editor.cpp src/xml_size.cpp src/xml_writer.cpp
    PUBLIC weft::core
    PRIVATE PkgConfig::inih PkgConfig::tinyxml2 nlohmann_json::nlohmann_json)
