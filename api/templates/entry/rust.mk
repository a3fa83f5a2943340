# `make` builds entry.so for Linux. `make entry.dll` builds it for Windows, with MinGW-w64 and
# `rustup target add x86_64-pc-windows-gnu`.
RUSTFLAGS = --edition 2021 -C opt-level=3 -C panic=abort{more}
INPUTS = $(wildcard *.rs)

entry.so: $(INPUTS)
	rustc $(RUSTFLAGS) --crate-type cdylib -o $@ entry.rs

entry.dll: $(INPUTS)
	rustc $(RUSTFLAGS) --crate-type cdylib --target x86_64-pc-windows-gnu -o $@ entry.rs
