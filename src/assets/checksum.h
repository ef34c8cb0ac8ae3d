/* A fast 64-bit checksum. It detects accidents, not forgeries. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t checksum_bytes(uint64_t seed, const void *bytes, size_t size);
