export type Image = {
    mime: string;
    filename: string;
    bytes: Uint8Array;
};
