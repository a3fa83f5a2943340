# `make` builds entry.so for Linux, and `make entry.dll` builds it for Windows with MinGW-w64.
CXXFLAGS = -std=c++20 -O2 -falign-loops=64 -Wall -Wextra
WINDOWS_CXX = x86_64-w64-mingw32-g++
INPUTS = $(wildcard *.cpp *.hpp *.h)

entry.so: $(INPUTS)
	$(CXX) $(CXXFLAGS) -Iinclude -shared -fPIC -Wl,-Bsymbolic -o $@ $(filter %.cpp,$^){more}

entry.dll: $(INPUTS)
	$(WINDOWS_CXX) $(CXXFLAGS) -Iinclude -shared -static -o $@ $(filter %.cpp,$^){more}
