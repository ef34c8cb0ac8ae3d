CFLAGS ?= -O2 -Wall -Wextra

example.so: example.c
	$(CC) $(CFLAGS) $$(pkg-config --cflags foleyd-plugin) -shared -fPIC -o $@ example.c -lm
