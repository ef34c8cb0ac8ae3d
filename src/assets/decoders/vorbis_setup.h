/* Finds the setup headers that libvorbis 1.3.7 accepts, but then crashes or hangs on. */
#pragma once

#include <stdbool.h>
#include <vorbis/codec.h>

/* Tells whether a codebook has vectors of no dimensions, which libvorbis would divide by. */
bool vorbis_setup_has_empty_vectors(const ogg_packet *setup);

/* Builds the codebooks. libvorbisfile would try again after a failure, and use them half built. */
bool vorbis_setup_build(vorbis_info *info);
