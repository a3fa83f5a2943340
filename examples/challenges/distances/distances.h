void distances(int n, int dim, const float* points, float* out);
