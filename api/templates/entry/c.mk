# `make` builds entry.so for Linux, and `make entry.dll` builds it for Windows with MinGW-w64.
CFLAGS = -O2 -falign-loops=64 -Wall -Wextra
WINDOWS_CC = x86_64-w64-mingw32-gcc
INPUTS = $(wildcard *.c *.h)

entry.so: $(INPUTS)
	$(CC) $(CFLAGS) -Iinclude -shared -fPIC -Wl,-Bsymbolic -o $@ $(filter %.c,$^){more} -lm

entry.dll: $(INPUTS)
	$(WINDOWS_CC) $(CFLAGS) -Iinclude -shared -static -o $@ $(filter %.c,$^){more}
