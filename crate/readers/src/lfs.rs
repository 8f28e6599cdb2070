//! What Git stores in place of a large file. <https://github.com/git-lfs/git-lfs/blob/main/docs/spec.md>

const MAX_POINTER_BYTES: usize = 1024;

/// Whether a text is a pointer, and not the file that it stands for.
pub fn is_pointer(text: &str) -> bool {
    text.len() < MAX_POINTER_BYTES
        && text.starts_with("version https://git-lfs.github.com/spec/")
        && text.contains("\noid sha256:")
}
