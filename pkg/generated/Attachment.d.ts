export type Attachment = {
    mime: string;
    filename: string;
    bytes: Uint8Array;
};
