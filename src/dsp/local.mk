# The kernels are compiled once for each instruction set, so users link $(DSP_LIBS).
DSP_LIBS = libdsp.a
DSP_CFLAGS = $(AM_CFLAGS) -ffp-contract=fast

noinst_LIBRARIES += libdsp.a
libdsp_a_CFLAGS = $(DSP_CFLAGS)
libdsp_a_SOURCES = \
	src/dsp/binaural/components.c src/dsp/binaural/components.h \
	src/dsp/binaural/delay_meter.c src/dsp/binaural/delay_meter.h \
	src/dsp/binaural/ear_mixer.c src/dsp/binaural/ear_mixer.h \
	src/dsp/binaural/fractional_delay.c src/dsp/binaural/fractional_delay.h \
	src/dsp/binaural/grid.c src/dsp/binaural/grid.h \
	src/dsp/binaural/head.c src/dsp/binaural/head.h \
	src/dsp/binaural/head_design.c src/dsp/binaural/head_design.h \
	src/dsp/binaural/levels.c src/dsp/binaural/levels.h \
	src/dsp/binaural/measurements.h \
	src/dsp/binaural/short_filters.c src/dsp/binaural/short_filters.h \
	src/dsp/convolution/convolver.c src/dsp/convolution/convolver.h \
	src/dsp/convolution/impulse.c src/dsp/convolution/impulse.h \
	src/dsp/convolution/partitions.c src/dsp/convolution/partitions.h \
	src/dsp/convolution/rate_conversion.c src/dsp/convolution/rate_conversion.h \
	src/dsp/convolution/response.c src/dsp/convolution/response.h \
	src/dsp/convolution/stepped_fft.c src/dsp/convolution/stepped_fft.h \
	src/dsp/effect_format.h \
	src/dsp/effects/bitcrusher.c \
	src/dsp/effects/wet_dry.h \
	src/dsp/effects/chorus.c \
	src/dsp/effects/compressor.c \
	src/dsp/effects/convolution.c \
	src/dsp/effects/delay.c \
	src/dsp/effects/crossfade_delay.c src/dsp/effects/crossfade_delay.h \
	src/dsp/effects/effect.c src/dsp/effects/effect.h \
	src/dsp/effects/eq.c \
	src/dsp/effects/smoothing.h \
	src/dsp/effects/delay_lines.c src/dsp/effects/delay_lines.h \
	src/dsp/effects/reverb.c \
	src/dsp/effects/tank.c src/dsp/effects/tank.h \
	src/dsp/fft.c src/dsp/fft.h \
	src/dsp/filter.c src/dsp/filter.h \
	src/dsp/least_squares.c src/dsp/least_squares.h \
	src/dsp/limiter.c src/dsp/limiter.h \
	src/dsp/lane_mixer.c src/dsp/lane_mixer.h \
	src/dsp/resampler.c src/dsp/resampler.h \
	src/dsp/resampler_design.c src/dsp/resampler_design.h \
	src/dsp/simd/convolve.h \
	src/dsp/simd/filter_bank.h \
	src/dsp/simd/fir.h \
	src/dsp/simd/inline.h \
	src/dsp/simd/interpolate.h \
	src/dsp/simd/kernel_set.h \
	src/dsp/simd/kernels.c src/dsp/simd/kernels.h \
	src/dsp/simd/matrix.h \
	src/dsp/simd/mix.h \
	src/dsp/simd/portable.c src/dsp/simd/vector_portable.h \
	src/dsp/simd/read_path.h \
	src/dsp/simd/vector.h \
	src/dsp/tail_floor.h

if HAVE_AVX2
DSP_LIBS += libdsp_avx2.a
noinst_LIBRARIES += libdsp_avx2.a
libdsp_avx2_a_CFLAGS = $(DSP_CFLAGS) $(AVX2_CFLAGS)
libdsp_avx2_a_SOURCES = src/dsp/simd/avx2.c src/dsp/simd/vector_avx2.h
endif

if HAVE_AVX512
DSP_LIBS += libdsp_avx512.a
noinst_LIBRARIES += libdsp_avx512.a
libdsp_avx512_a_CFLAGS = $(DSP_CFLAGS) $(AVX512_CFLAGS)
libdsp_avx512_a_SOURCES = src/dsp/simd/avx512.c src/dsp/simd/vector_avx512.h
endif
