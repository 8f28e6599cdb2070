import type { Image } from "./Image.js";
export type Answer = {
    title: string;
    output: string;
    image: Image | null;
};
