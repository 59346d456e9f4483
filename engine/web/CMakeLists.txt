smemlab_library(web USES course PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB OpenSSL::Crypto)
add_dependencies(smemlab_web web_page)
