//! One student's work, read into memory.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    pub id: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Sorted by path, with archives unpacked and wrapping folders removed.
    Files(Vec<SubmittedFile>),
    /// A ready program (an ELF file or a `#!` script), given on its own.
    Executable(SubmittedFile),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubmittedFile {
    /// Relative, with `/` between parts, and never `.` or `..` among them.
    pub path: String,
    pub bytes: Vec<u8>,
}
