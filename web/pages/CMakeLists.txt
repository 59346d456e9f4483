smemlab_library(pages USES presentation PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB OpenSSL::Crypto)
add_dependencies(smemlab_pages web_page)
