#define sum(a, b) ((a) + (b))
#define product(a, b) ((a) * (b))
#define parity(a, b) ((a) ^ (b))
