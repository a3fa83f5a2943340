CFLAGS = -O2 -falign-loops=64 -Wall -Wextra

entry: $(wildcard *.c *.h)
	$(CC) $(CFLAGS) -Iinclude -o $@ $(filter %.c,$^){more} -lm
