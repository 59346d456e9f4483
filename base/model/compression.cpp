#include "model/compression.h"

#include <zstd.h>

#include <memory>

#include "model/packing.h"
#include "support/error.h"

namespace smemlab::model {
namespace {

constexpr std::uint64_t max_chunk_bytes = 1ULL << 30;

std::string compress_with(std::string_view bytes,
                          std::initializer_list<std::pair<ZSTD_cParameter, int>> parameters) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  for (const auto& [name, value] : parameters) ZSTD_CCtx_setParameter(context.get(), name, value);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw Error(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

}  // namespace

std::string compress(std::string_view bytes) { return compress_with(bytes, {}); }

// The pages' decoder follows a repeat up to 32 MB back.
std::string compress_well(std::string_view bytes) {
  return compress_with(bytes, {{ZSTD_c_compressionLevel, 7},
                               {ZSTD_c_enableLongDistanceMatching, 1},
                               {ZSTD_c_windowLog, 24}});
}

std::string decompress(std::string_view packed) {
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > max_chunk_bytes) throw damaged("a chunk's size is unreadable or over 1 GiB");
  std::string bytes(size, '\0');
  const std::size_t got = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_isError(got) != 0) throw damaged(ZSTD_getErrorName(got));
  return bytes;
}

}  // namespace smemlab::model
