// What `raw-fetch.ts` gives to each runtime's way of sending a request, and gets back.
export {};
