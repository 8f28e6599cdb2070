// What a host's adapter gives to each call.
export {};
