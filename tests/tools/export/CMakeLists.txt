weft_add_test(export export_folder_test.cpp replacing_test.cpp shipment_test.cpp
    LINK weft::export weft::standard nlohmann_json::nlohmann_json)
add_dependencies(test_export weft)
if(TARGET weft_script)
    add_dependencies(test_export weft_script)
endif()
