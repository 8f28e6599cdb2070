// What the pool and a worker tell each other.
export {};
