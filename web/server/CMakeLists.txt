smemlab_library(server USES workshop PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto)
target_include_directories(smemlab_server SYSTEM PRIVATE "${SMEMLAB_HTTPLIB}")
