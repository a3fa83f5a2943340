CXXFLAGS = -std=c++20 -O2 -falign-loops=64 -Wall -Wextra

entry: $(wildcard *.cpp *.hpp *.h)
	$(CXX) $(CXXFLAGS) -Iinclude -o $@ $(filter %.cpp,$^){more}
