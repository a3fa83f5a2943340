RUSTFLAGS = --edition 2021 -C opt-level=3 -C panic=abort{more}

entry: $(wildcard *.rs)
	rustc $(RUSTFLAGS) -o $@ entry.rs
