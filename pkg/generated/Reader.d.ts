/**
 * What the host knows about the model that made the call.
 */
export type Reader = {
    reads_images: boolean;
};
